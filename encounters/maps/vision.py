"""What some of the party can see of a scene now, and what they all remember of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from characters import visibility
from characters.cast import owned_by
from characters.models import Character
from encounters.maps.geometry.cells import FINE, every_cell, on_cells
from encounters.maps.geometry.plane import Indices, Points, points, segments
from encounters.maps.geometry.squares import Mask, beside, cut_at_grid, holds
from encounters.maps.geometry.walking import Floor
from encounters.maps.layout import Outlook, barriers, doors_on, exploration_of, fog_of, tokens_on, walls_of
from encounters.maps.lighting import LIGHTING, PLAIN, Lighting, lighting, unusual_senses
from encounters.maps.models import Door, Exploration, Scene, Token
from encounters.maps.whereabouts import PLACES, characters_on, party_on
from rules.engine.tactics.battle import FELT
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import ONLOOKERS, Viewer

BASIS = (*LIGHTING, Exploration)
CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
PARTY = ONLOOKERS[True]  # the GM is shown what the whole party sees


class Eye(NamedTuple):
    outlook: Outlook
    unlit: float  # how far it sees without light
    blind: bool  # light is no help to it


class Vision:
    """One is kept for as long as its eyes, the light and the doors stay the same."""

    def __init__(self, eyes: Sequence[Eye], light: Lighting, revealed: Mask) -> None:
        self.eyes, self.light, self.revealed = eyes, light, revealed
        self.any_revealed = bool(revealed.any())
        self.seen = revealed.copy() if eyes else revealed
        for outlook, unlit, blind in eyes:
            if not blind:
                box, cells = outlook.patch
                self.seen[box] |= cells & light.visible[box]
            if blind or not light.even:
                box, cells = outlook.within(unlit)
                self.seen[box] |= cells

    def shows(self, spots: Points) -> Mask:
        """A wall may cut through a cell that is seen, so each point is tested for itself."""
        shown = on_cells(self.revealed, spots) if self.any_revealed else np.zeros(len(spots), dtype=np.bool_)
        lit = np.True_ if self.light.even else on_cells(self.light.visible, spots)
        for outlook, unlit, blind in self.eyes:
            held = outlook.holds(spots)
            if blind or not self.light.even:
                near = np.hypot(*(spots - outlook.fan.eye).T) <= unlit
                held = held & (near if blind else near | lit)
            shown |= held
        return shown


def _whose_eyes(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> str:
    """A seat, or blank for the whole party."""
    scene = snapshot.get(Scene, scene_id)
    own = scene.fog == Scene.Fog.SIGHT and not (scene.shared_sight or viewer.gm or viewer.spectator)
    return viewer.seat if own else ""


def _lookers(snapshot: Snapshot, scene_id: str, seat: str) -> Mapping[str, Token]:
    party = party_on(snapshot, scene_id)
    return (
        {each.id: party[each.id] for each in owned_by(snapshot, seat) if each.id in party} if seat else party
    )


def alike(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> Viewer:
    """One stand-in for all the players who are shown the same."""
    return Viewer(_whose_eyes(snapshot, scene_id, viewer), gm=False)


def vision(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> Vision:
    return _vision(snapshot, scene_id, _whose_eyes(snapshot, scene_id, viewer))


@derived(*BASIS)
def _vision(snapshot: Snapshot, scene_id: str, seat: str) -> Vision:
    walls, light = barriers(snapshot, scene_id), lighting(snapshot, scene_id)
    scene, eyes = walls.scene, []
    for key, token in _lookers(snapshot, scene_id, seat).items() if scene.fog == Scene.Fog.SIGHT else ():
        senses, felt = unusual_senses(snapshot).get(key, PLAIN), FELT + max(token.size - 1, 0) / 2
        unlit = felt if senses.blind else max(felt, senses.night_vision / scene.scale)
        eyes.append(Eye(walls.view(key, token.at), unlit, senses.blind))

    def work_out() -> Vision:
        revealed = every_cell(scene.shape) if scene.fog == Scene.Fog.OFF else fog_of(snapshot, scene_id)[0]
        return Vision(eyes, light, revealed)

    # Each new door makes a new `light`.
    basis = (eyes, light, exploration_of(snapshot, scene_id).revealed)
    return walls.walls.kept(("vision", seat), basis, work_out)


@derived(*BASIS)
def known(snapshot: Snapshot, scene_id: str) -> Mask:
    """The cells that any of the party sees, or has seen. It is the same array until their sight changes."""
    if (scene := snapshot.get(Scene, scene_id)).fog == Scene.Fog.OFF:
        return every_cell(scene.shape)
    sight, explored = vision(snapshot, scene_id, PARTY), exploration_of(snapshot, scene_id).explored
    return walls_of(snapshot, scene_id).kept(
        "known", (sight, explored), lambda: sight.seen | fog_of(snapshot, scene_id)[1]
    )


class Sightable(NamedTuple):
    """A large token shows if its middle does, or the middle of one of its corner squares."""

    tokens: list[Token]
    spots: Points
    owners: Indices

    @classmethod
    def of(cls, tokens: list[Token]) -> "Sightable":
        middles, sizes = points([each.at for each in tokens]), np.array([each.size for each in tokens])
        large = np.flatnonzero(sizes > 1)
        corners = middles[large, None] + (sizes[large, None, None] - 1) / 2 * CORNERS
        owners = np.concatenate((np.arange(len(tokens)), large.repeat(len(CORNERS))))
        return cls(tokens, np.concatenate((middles, corners.reshape(-1, 2))), owners)

    def seen_with(self, sight: Vision) -> list[Token]:
        return [self.tokens[index] for index in sorted(set(self.owners[sight.shows(self.spots)].tolist()))]


def _unhidden(snapshot: Snapshot, scene_id: str) -> list[Token]:
    cast, standing = snapshot.of(Character), characters_on(snapshot, scene_id)
    return [
        token
        for token in tokens_on(snapshot, scene_id).values()
        if (standing.get(token.character) is token and visibility.in_the_open(cast[token.character]))
        or not (token.character or token.hidden)
    ]


@derived(*PLACES)
def _sightable(snapshot: Snapshot, scene_id: str) -> Sightable:
    return Sightable.of(_unhidden(snapshot, scene_id))


def tokens_in_view(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> Mapping[str, Token]:
    return _tokens_in_view(snapshot, scene_id, _whose_eyes(snapshot, scene_id, viewer))


@derived(*BASIS)
def _tokens_in_view(snapshot: Snapshot, scene_id: str, seat: str) -> Mapping[str, Token]:
    if snapshot.get(Scene, scene_id).fog == Scene.Fog.OFF:
        return {token.id: token for token in _unhidden(snapshot, scene_id)}
    seen = _sightable(snapshot, scene_id).seen_with(_vision(snapshot, scene_id, seat))
    return {token.id: token for token in (*seen, *_lookers(snapshot, scene_id, seat).values())}


@derived(Scene, Door)
def _doorsteps(snapshot: Snapshot, scene_id: str) -> tuple[list[Door], Points, Indices]:
    """The doors that players could tell from a wall, the cells along both sides of them, and whose each cell is."""
    rows, columns = snapshot.get(Scene, scene_id).shape
    doors = [door for door in doors_on(snapshot, scene_id) if not door.disguised]
    pieces, owners = cut_at_grid(
        segments([door.line for door in doors]) * FINE, (rows * FINE, columns * FINE)
    )
    return doors, beside(pieces, 0.9), np.tile(owners, 2)


def doors_beside(snapshot: Snapshot, scene_id: str, cells: Mask) -> list[Door]:
    doors, steps, owners = _doorsteps(snapshot, scene_id)
    return doors and [doors[index] for index in sorted(set(owners[holds(cells, steps)].tolist()))]


def doors_in_view(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> list[Door]:
    if not doors_on(snapshot, scene_id):
        return []
    sight = vision(snapshot, scene_id, viewer)
    key = ("doors", _whose_eyes(snapshot, scene_id, viewer))
    return barriers(snapshot, scene_id).walls.kept(
        key, sight, lambda: doors_beside(snapshot, scene_id, sight.seen)
    )


def floor_of(snapshot: Snapshot, scene: Scene, *, gm: bool, tried: bool = False) -> Floor:
    """To a player, doors are as the party remembers them. Only a move that is `tried` meets one that has since shut."""
    grid, walls, doors = scene.lattice, barriers(snapshot, scene.id), doors_on(snapshot, scene.id)
    solid = walls.solid
    if not gm and any(door.swung_unseen for door in doors):
        shut = [door.line for door in doors if door.open == door.swung_unseen or (tried and not door.open)]
        solid = np.concatenate((walls.walls.lines, segments(shut)))
    all_known = gm or scene.fog == Scene.Fog.OFF
    return Floor(grid.everywhere if all_known else grid.among(known(snapshot, scene.id)), solid, grid)
