"""Stairs, lifts and other ways between two spots, on one scene or two."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress

from characters.models import Character
from encounters.actions import hindrance, run_errand
from encounters.maps.fields import Spot
from encounters.maps.geometry.cells import on_cells
from encounters.maps.geometry.line_of_sight import clear
from encounters.maps.geometry.plane import Point, points
from encounters.maps.layout import barriers, lying_on, tokens_of
from encounters.maps.limits import MOST_STAIRS
from encounters.maps.models import Door, Scene, Stairs, Token
from encounters.maps.placing import Ids, free_squares, settled
from encounters.maps.vision import known
from encounters.maps.whereabouts import characters_on, in_play, scenes_open_to, stand
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import new_id
from tabletop.campaigns.snapshot import Snapshot, derived, missing
from tabletop.campaigns.validation import Id, Name
from tabletop.campaigns.visibility import Viewer

BESIDE = 1.1  # squares from a token's edge


def stairs_known(snapshot: Snapshot, scene_id: str, *, gm: bool) -> list[Stairs]:
    found = [each for each in lying_on(snapshot, Stairs, scene_id) if gm or not each.hidden]
    if gm or not found:
        return found
    return list(compress(found, on_cells(known(snapshot, scene_id), points([each.at for each in found]))))


def within_reach(snapshot: Snapshot, token: Token, spot: Point, size: float = 1) -> bool:
    """Something `size` across is beside the token, with no wall between."""
    steps = snapshot.get(Scene, token.scene).lattice.rings(token.at, spot)
    near = steps <= (token.size + max(size - 1, 0)) / 2 + BESIDE
    return near and _open_lines(snapshot, token.scene)(token.at, spot)


@derived(Scene, Door)
def _open_lines(snapshot: Snapshot, scene_id: str) -> Callable[[Point, Point], bool]:
    """Every move asks again of everyone who stands beside something."""
    walls = barriers(snapshot, scene_id).solid
    return lru_cache(512)(lambda one, other: not len(walls) or bool(clear(one, points([other]), walls)[0]))


def remove_both_ends(change: Change, ends: Iterable[Stairs]) -> None:
    gone = {key for each in ends for key in (each.id, each.twin)}
    change.delete(*(each for key, each in change.snapshot.of(Stairs).items() if key in gone))


@command("add_stairs", "gm", ruling="Adding stairs")
def add_stairs(
    change: Change, scene: Id, at: Spot, to_scene: Id, to: Spot, label: Name = "Stairs", hidden: bool = False
) -> None:
    one, other, ends = new_id(), new_id(), []
    for key, twin, site, spot in ((one, other, scene, at), (other, one, to_scene, to)):
        found = change.snapshot.get(Scene, site)
        if not found.holds(spot):
            raise Refusal("That is off the map.")
        if len(lying_on(change.snapshot, Stairs, site)) >= MOST_STAIRS - (scene == to_scene):
            raise Refusal(f"A scene can have {MOST_STAIRS} ends of stairs.")
        x, y = settled(found, spot, 1)
        ends.append(Stairs(id=key, twin=twin, scene=site, x=x, y=y, label=label, hidden=hidden))
    change.create_all(ends)


@command("edit_stairs", "gm", ruling="Changing stairs")
def edit_stairs(change: Change, stairs: Id, label: Name | None = None, hidden: bool | None = None) -> None:
    """One end of them."""
    end = change.snapshot.get(Stairs, stairs)
    change.save(end, label=label or end.label, hidden=end.hidden if hidden is None else hidden)


@command("remove_stairs", "gm", ruling="Removing stairs")
def remove_stairs(change: Change, stairs: Id) -> None:
    remove_both_ends(change, [change.snapshot.get(Stairs, stairs)])


def _beside(change: Change, end: Stairs, chosen: list[str]) -> Token:
    """The player's token that is next to it: of several, one that is chosen and can act."""
    snapshot, cast = change.snapshot, change.snapshot.of(Character)
    if end.scene not in scenes_open_to(snapshot, Viewer.of(change.seat)) or end not in stairs_known(
        snapshot, end.scene, gm=False
    ):
        raise missing(Stairs)
    own = [
        token
        for key, token in characters_on(snapshot, end.scene).items()
        if cast[key].owner == change.seat.id and within_reach(snapshot, token, end.at)
    ]
    if not own:
        raise Refusal("Move next to it first.")
    return min(own, key=lambda each: (each.id not in chosen, hindrance(snapshot, each.character)))


@command("take_stairs", "player", ruling="Taking the stairs")
def take_stairs(change: Change, stairs: Id, tokens: Ids | None = None) -> None:
    """The GM sends any tokens from wherever they are on the scene."""
    end = change.snapshot.get(Stairs, stairs)
    if change.seat.is_gm:
        going = [change.snapshot.get(Token, key) for key in dict.fromkeys(tokens or ())]
        if not (going := [each for each in going if each.scene == end.scene]):
            raise Refusal("Select who takes them first.")
    else:
        going = [_beside(change, end, tokens or [])]
        who, words = change.snapshot.get(Character, going[0].character), f"goes by the {end.label.lower()}"
        change.label = f"{who.name} {words}"
        if not run_errand(change, who, words):
            return
    far_end = change.snapshot.get(Stairs, end.twin)
    scene, playing = change.snapshot.get(Scene, far_end.scene), end.scene in in_play(change.snapshot)
    for token, spot in zip(going, free_squares(change, scene, far_end.at), strict=False):
        others = tokens_of(change.snapshot, token.character)
        change.delete(*(each for each in others if each.scene == scene.id and each.id != token.id))
        x, y = settled(scene, spot, token.size)
        change.save(token, scene=scene.id, x=x, y=y)
        if playing:
            stand(change, token)
