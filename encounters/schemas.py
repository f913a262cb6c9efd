"""How the fight, open questions, prepared encounters and requests for rolls travel in a campaign's file."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated

from pydantic import Field, JsonValue

from characters.gear.catalogue import catalogue
from characters.gear.packing import packed_bearer, unpacked_bearer
from characters.library import Count
from characters.models import Character, Pending
from characters.roster import MOST_CHARACTERS
from characters.schemas import Figure, RowName, Seconds
from encounters.action_bar import buttons
from encounters.maps.fields import Spot
from encounters.models import Clock, Encounter, Memory, PreparedEncounter
from encounters.prepared import MOST_LINES, MOST_PREPARED, Wounds
from encounters.roll_requests.commands import MOST_OPEN
from encounters.roll_requests.models import AskedRoll, RollRequest
from encounters.runs import Run
from encounters.sheet_panel import in_play
from encounters.state import state_of
from rules.engine.creatures import CREATURES
from rules.engine.notation.upgrading import with_dice_respelled
from rules.engine.refusal import Refusal
from rules.engine.resolve import resolve
from rules.engine.tape import Stopped, Tape
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import SITE
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.log.rolls import Privacy
from tabletop.storage.archives import damaged
from tabletop.transfer.dry_run import trying
from tabletop.transfer.schemas import (
    Choice,
    Going,
    Key,
    KeyOrBlank,
    Modest,
    Object,
    Record,
    Schema,
    Shape,
    Whole,
    Words,
    declare,
)


class Fight(Shape):
    seating: list[Key]
    round: Whole
    called: list[Key]
    pointer: Words | None
    rolls_ties: bool
    apart: list[Key] = []


class Moment(Shape):
    characters: list[tuple[Key, Figure]]
    options: Object
    fight: Fight | None
    clock: Seconds = 0
    tables: dict[str, list[Object]]


class StoppedRun(Shape):
    action: list[JsonValue]
    state: Moment
    privacy: Privacy
    real_dice: bool
    faces: list[Modest]
    answers: list[tuple[str, str] | tuple[str, str, list[bool] | None]]
    unattended: bool = False


class Question(Shape):
    key: str
    who: KeyOrBlank
    text: str
    shown: str
    choices: list[tuple[str, str]]
    note: str
    stakes: str
    picks: list[tuple[Annotated[list[tuple[int, int, Words, str]], Field(min_length=1)], bool]] = []


class Enlisted(Shape):
    character: KeyOrBlank = ""
    creature: RowName = ""
    count: Count
    hidden: bool
    scene: KeyOrBlank = ""
    spots: Annotated[list[Spot], Field(max_length=30)] = []
    wounds: Wounds = []


Mind = tuple[
    Spot | None, Spot | None, Annotated[list[Spot], Field(max_length=50)], Spot | None, Modest, float, bool
]


class Fights(Schema[Encounter]):
    def check(self, snapshot: Snapshot) -> None:
        if len(snapshot.of(Encounter)) > 1:
            raise damaged("it has more than one fight")
        with trying("the fight"):
            state = state_of(snapshot)
            seating = [each.id for each in state.combatants()]
        if state.fight and (len(set(seating)) < len(seating) or set(state.fight.called) - set(seating)):
            raise damaged("the fight’s order does not match who is in it")
        for character in snapshot.of(Character).values():
            with trying(character.name):
                in_play(snapshot, ONLOOKERS[True], character)
                list(buttons(snapshot, ONLOOKERS[True], character.id))


class Questions(Schema[Pending]):
    """An open question keeps a copy of everyone at the table, with their gear."""

    def written(self, snapshot: Snapshot, reader: Viewer | None) -> list[Record]:
        return [
            _with_bearers(each, partial(packed_bearer, snapshot))
            for each in super().written(snapshot, reader)
        ]

    def from_version_1(self, record: Record, manifest: Record) -> Record:
        respelled: Record = with_dice_respelled(record)
        return respelled

    def read(self, snapshot: Snapshot, records: list[Record]) -> list[Pending]:
        return [Pending(**_with_bearers(each, partial(unpacked_bearer, snapshot))) for each in records]

    def check(self, snapshot: Snapshot) -> None:
        for pending in snapshot.of(Pending).values():
            with trying("an open question"):
                run = Run.load(Change(snapshot, SITE, ruling=False), pending.run)
                with suppress(Stopped, Refusal):  # a roll that can no longer go on is for the GM to cancel
                    resolve(snapshot.system, run.state, run.action, Tape(run.faces, run.answers))

    def entries(self, snapshot: Snapshot) -> list[str]:
        return [each.entry for each in snapshot.of(Pending).values()]


def _with_bearers(record: Record, convert: Callable[[Record], Record]) -> Record:
    run = record["run"]
    characters = [[key, convert(figure)] for key, figure in run["state"]["characters"]]
    return record | {"run": run | {"state": run["state"] | {"characters": characters}}}


class PreparedEncounters(Schema[PreparedEncounter]):
    """In a file, a creature goes by its name, since its key is the site's."""

    def written(self, snapshot: Snapshot, reader: Viewer | None) -> list[Record]:
        names = {key: name for name, key in catalogue(snapshot).keys.get(CREATURES, {}).items()}
        return [_with_creatures(each, names) for each in super().written(snapshot, reader)]

    def read(self, snapshot: Snapshot, records: list[Record]) -> list[PreparedEncounter]:
        """A shipped creature's key is its name, whatever it has come to be called here."""
        gear = catalogue(snapshot)
        keys = {key: key for key in gear.by_key.get(CREATURES, {})} | gear.keys.get(CREATURES, {})
        return [PreparedEncounter(**_with_creatures(each, keys)) for each in records]

    def choices(self, snapshot: Snapshot) -> Iterable[Choice]:
        return (Choice(key, "Encounters", each.name) for key, each in snapshot.of(PreparedEncounter).items())

    def brings(self, snapshot: Snapshot, piece: PreparedEncounter) -> Iterable[str]:
        return (line.get("character", "") for line in piece.roster)

    def sent(self, snapshot: Snapshot, going: Going) -> Iterable[Record]:
        """Those who were to stand on a scene that stays behind have no places."""
        for each in super().sent(snapshot, going):
            lines = (line for line in each["roster"] if line["creature"] or line["character"] in going)
            nowhere = {"scene": "", "spots": []}
            yield each | {
                "roster": [line if line.get("scene") in going else line | nowhere for line in lines]
            }


def _with_creatures(record: Record, known_as: dict[str, str]) -> Record:
    lines = (line | {"creature": known_as.get(line.get("creature", ""), "")} for line in record["roster"])
    return record | {"roster": [line for line in lines if line["creature"] or line.get("character")]}


Roster = Annotated[list[Enlisted], Field(max_length=MOST_LINES)]
REQUEST = {"characters": list[Key], "inputs": Object, "privacy": Privacy, "stopped": dict[Key, Key]}

declare(
    Fights(Encounter, {"fight": Fight}),
    Questions(Pending, {"locked": list[Key], "question": Question, "run": StoppedRun}, MOST_CHARACTERS),
    PreparedEncounters(PreparedEncounter, {"roster": Roster}, MOST_PREPARED, in_adventures=True),
    Schema(RollRequest, REQUEST, MOST_OPEN),
    Schema(AskedRoll),
    Schema(Memory, {"minds": dict[Key, tuple[Key, Mind]]}, most=1),
    Schema(Clock, {"seconds": Seconds}, most=1),
)
