"""The message box: talk, whispers and free rolls."""

from typing import Annotated

from pydantic import StringConstraints

from rules.engine.refusal import Refusal
from rules.engine.tape import OutOfFaces, Tape
from tabletop.campaigns import cards
from tabletop.campaigns.cards import Card
from tabletop.campaigns.change import GMS, Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.models import FUDGE, Seat
from tabletop.campaigns.speakers import speaking_as
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.log.free_rolls import read_roll
from tabletop.log.rolls import Faces, Privacy, check_real_dice, post_roll, roll_die
from tabletop.log.whispers import addressee

Message = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]

ROLLS: dict[str, Privacy] = {"/r": "public", "/roll": "public", "/gr": "gm", "/br": "blind"}


@command("say", "player")
def say(change: Change, text: Message, speaker: Id = "", privacy: Privacy = "public") -> Result | None:
    """`speaker` is a character to speak as. `privacy` keeps a message or a `/r` between the sender and the GM."""
    word, *others = text.split(maxsplit=1)
    word, rest = word.lower(), "".join(others)
    if word == "/help":
        return {"opens": {"name": "help"}}
    if word in ROLLS:
        roll(change, rest, privacy if ROLLS[word] == "public" else ROLLS[word], speaker)
    elif word in ("/w", "/whisper"):
        seat, message = addressee(change.snapshot, rest)
        _talk(change, message, "chat", speaker, seat or GMS)
    elif word == "/me" and rest:
        _talk(change, rest, "emote", speaker, None if privacy == "public" else GMS)
    elif word.startswith("/"):
        # Never posted as talk: a mistyped /w or /gr would be read by everyone.
        raise Refusal(f"“{word[:20]}” is not a whole command. Type /help to see them.")
    else:
        _talk(change, text, "chat", speaker, None if privacy == "public" else GMS)
    return None


def voiced(change: Change, card: Card, speaker: str) -> tuple[Card, Card]:
    """A card as GMs and as players read it, when a character says it."""
    if not speaker:
        return card, card
    who = speaking_as(change.snapshot, Viewer.of(change.seat), speaker)
    return (
        card | {"speaker": who.true_name, "face": list(who.true_face)},
        card | {"speaker": who.heard_as, "face": list(who.seen_as)},
    )


def _talk(change: Change, text: str, kind: str, speaker: str, to: Seat | str | None) -> None:
    card = cards.sentence(text, kind)
    if to is not None:
        card["privacy"] = f"Whisper to {to.name if isinstance(to, Seat) else 'the GM'}"
    audience = () if to is None else (change.seat.id, to.id if isinstance(to, Seat) else to)
    change.post("chat", *voiced(change, card, speaker), audience=audience)


@command("roll", "player")
def roll(
    change: Change, text: str, privacy: Privacy = "public", speaker: Id = "", faces: Faces | None = None
) -> None:
    read = read_roll(change.snapshot, Viewer.of(change.seat), text, speaker)
    expression = read.expression
    if faces:
        check_real_dice(change, privacy)
    tape = Tape(list(faces or ()), fresh=None if faces else roll_die)
    try:
        thrown = tape.roll(expression)
    except OutOfFaces:
        raise Refusal(f"{expression} needs more dice than that.") from None
    if tape.spare:
        raise Refusal(f"{expression} needs only {len(tape.thrown)} dice.")
    card = voiced(change, {"lines": read.lines(thrown)}, read.speaker)[0]
    shown = voiced(change, {"lines": read.lines_for_players(thrown)}, read.speaker)[1]
    # The dice page lists a Fudge die apart from a d3.
    counted = [
        (FUDGE if "fudge" in die.note else sides, face)
        for (sides, face), die in zip(tape.thrown, thrown.dice, strict=True)
    ]
    post_roll(change, "roll", card, shown, privacy=privacy, thrown=None if faces else counted)
