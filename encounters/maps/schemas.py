"""How scenes and what lies on them travel in a campaign's file."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from characters.schemas import HELD, Holding
from encounters.maps import limits, storage
from encounters.maps.feed import battle_map
from encounters.maps.fields import Coordinate, Line, Radius, Scale, Side, Size
from encounters.maps.models import Door, Drawing, Exploration, Light, Pin, Scene, Stage, Stairs, Token
from encounters.maps.pin_feed import page_of
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.live.registry import Focus
from tabletop.storage.archives import damaged
from tabletop.transfer.dry_run import trying
from tabletop.transfer.schemas import Arrival, Choice, EmblemKey, Key, Record, Schema, Shape, declare

Length = Annotated[float, Field(gt=0, le=2 * limits.LONGEST_SIDE)]
Pixels = Annotated[int, Field(ge=1, le=limits.MOST_PIXELS)]


class PlacedPicture(Shape):
    folder: Key
    pixels: tuple[Pixels, Pixels]
    left: Coordinate
    top: Coordinate
    width: Length
    height: Length


def _on_one_scene(runs: list[int]) -> list[int]:
    if sum(runs) > limits.LONGEST_SIDE**2:
        raise ValueError("it has more squares than a scene")
    return runs


def _paired(points: list[float]) -> list[float]:
    if len(points) % 2:
        raise ValueError("each point needs an x and a y")
    return points


Runs = Annotated[list[Annotated[int, Field(ge=0)]], AfterValidator(_on_one_scene)]
Bits = Annotated[str, Field(max_length=200_000, pattern="^[A-Za-z0-9+/=]+$")]
Points = Annotated[
    list[Coordinate], Field(min_length=2, max_length=2 * limits.LONGEST_STROKE), AfterValidator(_paired)
]


class Scenes(Schema[Scene]):
    def read(self, snapshot: Snapshot, records: list[Record]) -> list[Scene]:
        """Version 1 has no `named`. Players had read the name of the table's scene, and of any with no picture."""
        live = {stage.live for stage in snapshot.of(Stage).values()}
        return [Scene(**{"named": not each.get("picture") or each["id"] in live} | each) for each in records]

    def check(self, snapshot: Snapshot) -> None:
        if len(snapshot.of(Stage)) > 1:
            raise damaged("it has more than one stage")
        if snapshot.of(Scene).keys() - {each.scene for each in snapshot.of(Exploration).values()}:
            raise damaged("a scene has no fog")
        for each in snapshot.of(Stairs).values():
            if each.twin not in snapshot.of(Stairs) or each.scene not in snapshot.of(Scene):
                raise damaged(f"{each.label} leads nowhere")
        for scene in snapshot.of(Scene).values():
            stage = Stage(live=scene.id)
            staged = snapshot.with_pieces(Stage, {**dict.fromkeys(snapshot.of(Stage)), stage.id: stage})
            with trying(scene.name):
                for viewer in ONLOOKERS.values():
                    battle_map(staged, viewer, Focus())

    def choices(self, snapshot: Snapshot) -> Iterable[Choice]:
        return (Choice(key, "Scenes", each.name) for key, each in snapshot.of(Scene).items())

    def received(self, snapshot: Snapshot, records: list[Record], arrival: Arrival) -> list[Scene]:
        if any(each.get("picture") and each["id"] not in arrival.campaign.of(Scene) for each in records):
            storage.make_room(arrival.campaign)
        return super().received(snapshot, records, arrival)


class Tokens(Holding[Token]):
    def brings(self, snapshot: Snapshot, piece: Token) -> Iterable[str]:
        return [piece.character]


class Doors(Schema[Door]):
    def received(self, snapshot: Snapshot, records: list[Record], arrival: Arrival) -> list[Door]:
        """A secret door that stood open would be found at a glance."""
        shut = [each | {"open": False} if each["sort"] == Door.Sort.SECRET else each for each in records]
        return super().received(snapshot, shut, arrival)


class Drawings(Schema[Drawing]):
    def may_go(self, piece: Drawing) -> bool:
        return not piece.passing


class Pins(Schema[Pin]):
    def written(self, snapshot: Snapshot, reader: Viewer | None) -> list[Record]:
        return [self.record_of(each) for each in snapshot.of(Pin).values() if page_of(snapshot, each)]


Walls = Annotated[list[Line], Field(max_length=limits.MOST_WALLS)]
SCENE = {"columns": Side, "rows": Side, "scale": Scale, "picture": PlacedPicture | None, "walls": Walls}
DRAWING = {
    "shape": Literal["stroke", "label", "circle"],
    "points": Points,
    "radius": Annotated[Coordinate, Field(ge=0)],
    "colour": Annotated[str, Field(pattern="^#[0-9a-f]{6}$")],
}

declare(
    Schema(Stage),
    Scenes(Scene, SCENE, limits.MOST_SCENES, in_adventures=True),
    Schema(
        Exploration,
        {"revealed": Runs | Bits, "explored": Runs | Bits},
        afresh={"revealed": [], "explored": []},
    ),
    Tokens(
        Token,
        HELD | {"x": Coordinate, "y": Coordinate, "size": Size, "light": Radius, "emblem": EmblemKey},
        limits.MOST_TOKENS,
        afresh={"apart": False},
    ),
    Doors(Door, {"line": Line}, limits.MOST_DOORS, afresh={"found": False, "swung_unseen": False}),
    Schema(Light, {"x": Coordinate, "y": Coordinate, "radius": Radius}, limits.MOST_LIGHTS),
    Schema(Stairs, {"x": Coordinate, "y": Coordinate}, limits.MOST_STAIRS),
    Pins(Pin, {"x": Coordinate, "y": Coordinate}, limits.MOST_PINS, afresh={"shown": False}),
    Drawings(Drawing, DRAWING, 2 * limits.MOST_DRAWINGS),
)
