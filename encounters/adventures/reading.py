"""The adventures that ship with Tabletop. Each is a folder here: notes, plans, and an `adventure.yaml`."""

from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

from encounters.maps.samples.plans import SamplePlan
from rules.engine.creation import Written
from tabletop.journal.vault.reading import Note, opened


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Npc(Written):
    alias: str = ""  # what players know it as


class Prop(Part):
    label: str
    locked: bool = True
    holds: str = ""  # a list, as a GM would type it


class Floor(Part):
    """The keys of its mappings are letters of its plan."""

    name: str
    plan: str  # a file
    page: str  # the title of the page that keys its rooms
    lights: dict[str, float] = {}  # radii, in squares
    npcs: dict[str, str] = {}  # names in the cast
    props: dict[str, Prop] = {}


class Adventure(Part):
    folder: Path
    name: str  # and of its folder of notes
    system: str
    pitch: str
    facts: str
    first_page: str
    hour: int  # on the clock, as it begins
    kit: dict[str, tuple[str, ...]] = {}  # what ready characters carry besides their own
    cast: tuple[Npc, ...]
    ways: dict[str, str] = {}  # labels, by letter
    floors: tuple[Floor, ...]

    def plan_of(self, floor: Floor) -> SamplePlan:
        return SamplePlan.read(self.folder / floor.plan)

    def notes(self, folder: str) -> list[Note]:
        with opened(self.folder / folder) as vault:
            return vault.notes


@cache
def shipped() -> dict[str, Adventure]:
    """By the name of the folder."""
    return {
        path.parent.name: Adventure(folder=path.parent, **yaml.safe_load(path.read_bytes()))
        for path in sorted(Path(__file__).parent.glob("*/adventure.yaml"))
    }
