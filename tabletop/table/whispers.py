"""Finding whom `/w NAME TEXT` is for. A wrong guess would leak, so anything unclear is refused."""

import re
import unicodedata

from characters.models import Character
from rules.engine.refusal import Refusal
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot


def _exact(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _unaccented(text: str) -> str:
    return "".join(
        each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each)
    )


def addressee(snapshot: Snapshot, text: str) -> tuple[Seat | None, str]:
    """The seat, or None for every GM, and the message."""
    seats = {key: seat for key, seat in snapshot.of(Seat).items() if seat.role != Seat.Role.SPECTATOR}
    names: list[tuple[str, Seat | None]] = [("GM", None)]
    names += [(seat.name, seat) for seat in seats.values() if seat.name != "GM" or not seat.is_gm]
    played = (each for each in snapshot.of(Character).values() if each.owner in seats and not each.unseen)
    names += [(each.known_as, seats[each.owner]) for each in played]
    if quoted := re.fullmatch(r'["“](.+?)["”]\s+(.+)', text, re.DOTALL):
        readings = [(quoted[1], quoted[2])]
    else:
        gaps = list(re.finditer(r"\s+", text))[:10]
        readings = [(" ".join(text[: gap.start()].split()), text[gap.end() :]) for gap in gaps]
    for fold in (_exact, _unaccented):
        found = {
            seat and seat.id: (name, seat, message)
            for typed, message in readings
            for name, seat in names
            if fold(name) == fold(typed)
        }
        if len(found) == 1:
            _, seat, message = found.popitem()[1]
            return seat, message
        if found:
            meant = [name for name, _, _ in found.values()]
            raise Refusal(
                f'That could be for {" or ".join(meant)}. Put the exact name in quotes: /w "{meant[-1]}" …'
            )
    raise Refusal(
        f"Whisper with /w NAME TEXT. At this table: {', '.join(seat.name for seat in seats.values())}."
    )
