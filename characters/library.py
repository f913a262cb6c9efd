"""The GM's library of NPCs, and numbered copies of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import count as counting
from itertools import islice, product
from string import ascii_uppercase
from typing import Annotated

from pydantic import Field

from characters import visibility
from characters.bestiary import creature_key, creatures, specimen
from characters.inventory import ItemName
from characters.models import Character, stem_and_number
from characters.roster import enrol, from_written
from characters.state import figure_of, played_fields
from rules.engine import creation
from rules.engine.creation import shipped_cast
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.models import Design
from tabletop.campaigns.validation import Id

LETTERED = r" \([A-Z]{1,3}\)$"
MOST_COPIES = 30  # made at once
Count = Annotated[int, Field(ge=1, le=MOST_COPIES)]


def stem_of(name: str) -> str:
    return stem_and_number(name)[0]


def numbered(change: Change, source: Character, count: int, *, hidden: bool) -> list[dict[str, str]]:
    """Names and aliases for more of an NPC. Those whom players do not know of get letters, so that no number counts them."""
    cast = [each for each in change.snapshot.of(Character).values() if not each.library]
    stem, shown = stem_of(source.name), stem_of(source.known_as)
    if hidden:
        taken = {each.known_as for each in cast}
        suffixes = list(islice((each for each in _letters() if shown + each not in taken), count))
    else:
        matches = (
            re.fullmatch(rf"{re.escape(shown)}(?: (\d{{1,6}}))?", each.known_as)
            for each in cast
            if each is not source and (visibility.in_the_open(each) or each.known_as != shown)
        )
        last = max((int(match[1] or 1) for match in matches if match), default=0)
        suffixes = (
            [f" {number}" for number in range(last + 1, last + count + 1)] if last or count > 1 else [""]
        )
    return [{"name": stem + each, "alias": source.alias and shown + each} for each in suffixes]


def _letters() -> Iterator[str]:
    return (
        f" ({''.join(each)})" for length in counting(1) for each in product(ascii_uppercase, repeat=length)
    )


def copies(
    change: Change, source: Character, count: int, *, hidden: bool, unknown: bool = False
) -> Sequence[Character]:
    fields = source.image() | {"library": False, "hidden": hidden, "unknown": unknown, "owner": ""}
    if source.library and source.id in change.snapshot.of(Character):
        fields["origin"] = source.id
    named = numbered(change, source, count, hidden=hidden or unknown)
    return enrol(change, [Character(**fields | names) for names in named])


@command("stock_library", "site")
def stock_library(change: Change) -> None:
    if (plan := change.snapshot.system.first_design()) and not change.snapshot.of(Design):
        change.create(Design(plan=plan))
    npcs = [each for each in shipped_cast(change.snapshot.system).characters if not each.player]
    enrol(change, [from_written(change.snapshot, each, library=True) for each in npcs])


@command("keep_creature", "gm")
def keep_creature(change: Change, creature: ItemName) -> Result:
    """Put a creature in the library as an NPC, to be given a name, a portrait and gear of its own."""
    row = creatures(change.snapshot)[creature_key(change.snapshot, creature)]
    (kept,) = enrol(change, [specimen(change.snapshot, row)])
    return {"character": kept.id, "done": f"{kept.name} is in your library."}


@command("keep_in_library", "gm")
def keep_in_library(change: Change, character: Id) -> None:
    npc = change.snapshot.get(Character, character)
    if npc.player:
        raise Refusal("The library holds NPCs only.")
    system, rested = change.snapshot.system, figure_of(change.snapshot, npc).copy()
    rested.status, rested.effects, rested.granted = system.status(), (), ()
    creation.rested(system, rested)
    kept = {"library": True, "hidden": False, "unknown": False, "owner": "", "origin": "", **_unlettered(npc)}
    enrol(change, [Character(**npc.image() | played_fields(change.snapshot, rested) | kept)])


def _unlettered(npc: Character) -> dict[str, str]:
    return {name: re.sub(LETTERED, "", getattr(npc, name)) for name in ("name", "alias")}
