"""The map's part of the filter: every thing on it that one viewer is sent, by id."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import compress, groupby
from typing import Any

from characters import visibility
from characters.cast import Glimpse, cast, owned_by
from characters.emblems.faces import Face, prop_face
from characters.models import Character
from encounters.maps.fog_feed import in_sight, known_ground, known_walls
from encounters.maps.geometry.cells import on_cells
from encounters.maps.geometry.plane import points
from encounters.maps.geometry.squares import Mask
from encounters.maps.layout import doors_on, lying_on, tokens_on, walls_of
from encounters.maps.lighting import lighting
from encounters.maps.models import Door, Drawing, Light, Pin, Scene, Stairs, Token
from encounters.maps.moving import stride_of
from encounters.maps.pin_feed import pins_for
from encounters.maps.stairs import stairs_known
from encounters.maps.vision import BASIS, alike, doors_beside, doors_in_view, known, tokens_in_view, vision
from encounters.maps.wall_blocks import in_blocks
from encounters.maps.whereabouts import (
    WHERE,
    characters_on,
    in_play,
    open_scene,
    party_on,
    scene_of,
    whereabouts,
    who_is_on,
)
from encounters.models import Clock, Encounter, PreparedEncounter
from encounters.state import PLAY, holder_id, in_the_fight, seated, state_of
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.jinja import emblem_url, url
from tabletop.journal.models import Handout
from tabletop.live.registry import Focus, feed

Thing = dict[str, Any]
Things = Mapping[str, Thing]

NOTHING: Things = {}
EVERYTHING = (*BASIS, Drawing, Stairs, Encounter, Clock, PreparedEncounter, Pin, Handout)


def _lateness(key: str, thing: Thing) -> int:
    if thing.get("kind") != "token":
        return 3 if key.startswith("walls") else 0
    return 0 if thing["side"] == "party" or thing.get("turn") else 1 if "character" in thing else 2


@feed("battle_map", _lateness)
def battle_map(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> Things:
    scene = open_scene(snapshot, viewer, focus.actor or holder_id(snapshot))
    if scene is None:
        return NOTHING
    return _for_gms(snapshot, scene.id) if viewer.gm else _with_own(snapshot, scene.id, viewer)


def _ground(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> dict[str, Thing]:
    scene = snapshot.get(Scene, scene_id)
    things = {"scene": _scene(snapshot, scene_id, viewer.gm)}
    if scene.fog != Scene.Fog.OFF:
        things |= known_ground(snapshot, scene_id)
    if scene.fog != Scene.Fog.OFF or not lighting(snapshot, scene_id).even:
        things["fog"] = in_sight(snapshot, scene_id, viewer)
    return things | _drawings(snapshot, scene_id, viewer.gm) | _stairs(snapshot, scene_id, viewer.gm)


@derived(*EVERYTHING)
def _for_gms(snapshot: Snapshot, scene_id: str) -> Things:
    viewer = ONLOOKERS[True]
    things = (
        _ground(snapshot, scene_id, viewer) | _all_doors(snapshot, scene_id) | _waiting(snapshot, scene_id)
    )
    things |= _all_walls(snapshot, scene_id)
    things |= _lights(snapshot, scene_id) | pins_for(snapshot, scene_id, viewer)
    glimpses, holder, here = cast(snapshot, viewer), holder_id(snapshot), characters_on(snapshot, scene_id)
    out = _out_of_the_fight(snapshot, here)
    for key, token in tokens_on(snapshot, scene_id).items():
        if not token.character:
            things[key] = _prop(token, True)
        elif here.get(token.character) is token:
            turn = token.character == holder
            priced = turn and bool(stride_of(snapshot, token, gm=True))
            things[key] = _figure(
                token,
                glimpses[token.character],
                mine=True,
                turn=turn,
                priced=priced,
                out=token.character in out,
            )
    if fighting := [*filter(seated(snapshot).__contains__, here)]:
        things["fight"] = {"characters": fighting}
    if absent := _awaited(snapshot, scene_id):
        who = (
            " and ".join(glimpses[key].name for key in absent)
            if len(absent) < 3
            else f"{len(absent)} characters"
        )
        things["absent"] = {"characters": absent, "label": f"Put {who} on the map"}
    return things


@derived(*EVERYTHING)
def _for_players(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> Things:
    """`viewer` stands for all who look through the same eyes."""
    things = _ground(snapshot, scene_id, viewer) | _doors_known(snapshot, scene_id)
    things |= known_walls(snapshot, scene_id)
    things |= {door.id: _door_seen(door) for door in doors_in_view(snapshot, scene_id, viewer)}
    if lights := _lights(snapshot, scene_id):
        shown = vision(snapshot, scene_id, viewer).shows(points([each["at"] for each in lights.values()]))
        things |= compress(lights.items(), shown)
    for key, blast in snapshot.of(Drawing).items():  # its middle tells where someone stands
        if blast.passing and not vision(snapshot, scene_id, viewer).shows(points([blast.points]))[0]:
            things.pop(key, None)
    glimpses, holder = cast(snapshot, ONLOOKERS[False]), holder_id(snapshot)
    seen = tokens_in_view(snapshot, scene_id, viewer)
    out = _out_of_the_fight(snapshot, [each.character for each in seen.values()])
    for key, token in seen.items():
        if who := token.character:
            things[key] = _figure(
                token, glimpses[who], mine=False, turn=who == holder, priced=False, out=who in out
            )
        else:
            things[key] = _prop(token, False)
    return things


def _out_of_the_fight(snapshot: Snapshot, shown: Collection[str]) -> set[str]:
    """Who has fled it or stands by, if it is being fought in plain sight."""
    fighting = seated(snapshot)
    return set() if fighting.isdisjoint(shown) else set(shown) - fighting


@derived(*WHERE, *PLAY)
def _awaited(snapshot: Snapshot, scene_id: str) -> list[str]:
    """Whom the GM is likely to want on a scene: the fight or else the party, or on a private one, new NPCs."""
    state, placed, cast = state_of(snapshot), whereabouts(snapshot).scenes, snapshot.of(Character)
    here = who_is_on(snapshot, scene_id)
    absent = [each for key, each in state.characters.items() if key not in here]
    if scene_id not in in_play(snapshot):
        return [each.id for each in absent if not each.player and each.id not in placed]
    return [
        each.id
        for each in absent
        if not scene_of(snapshot, each.id)
        and (
            (state.fighting(each) if state.fight else each.player)
            or (cast[each.id].unknown and each.id not in placed)
        )
    ]


@derived(*EVERYTHING)
def _with_own(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> Things:
    things = dict(_for_players(snapshot, scene_id, alike(snapshot, scene_id, viewer)))
    things |= pins_for(snapshot, scene_id, viewer)
    here, absent = characters_on(snapshot, scene_id), []
    for own in filter(partial(visibility.controls, viewer), owned_by(snapshot, viewer.seat)):
        if token := here.get(own.id):
            things[token.id] = things[token.id] | {"mine": True, "priced": in_the_fight(snapshot, own.id)}
        elif not scene_of(snapshot, own.id):
            absent.append(own.id)
    if absent and party_on(snapshot, scene_id):
        things["absent"] = {"characters": absent}
    for key, drawing in snapshot.of(Drawing).items():
        if drawing.seat == viewer.seat and key in things:
            things[key] = things[key] | {"mine": True}
    return things


def _scene(snapshot: Snapshot, scene_id: str, gm: bool) -> Thing:
    return _settings(snapshot, scene_id, gm, scene_id in in_play(snapshot))


@derived(Scene)
def _settings(snapshot: Snapshot, scene_id: str, gm: bool, live: bool) -> Thing:
    scene = snapshot.get(Scene, scene_id)
    picture = scene.picture and scene.picture | {
        "url": url("map-tile", scene.campaign_id, scene.picture["folder"], "0-0-0")
    }
    fields = ("id", "columns", "rows", "grid", "hexes", "scale", "fog", "lighting")
    return {name: getattr(scene, name) for name in fields} | {
        "name": scene.name if gm or scene.named else "",
        "picture": picture,
        "unit": snapshot.system.unit,
        "live": live,
    }


@derived(Scene)
def _all_walls(snapshot: Snapshot, scene_id: str) -> dict[str, Thing]:
    return in_blocks(walls_of(snapshot, scene_id).lines)


@derived(Light)
def _lights(snapshot: Snapshot, scene_id: str) -> dict[str, Thing]:
    lights = lying_on(snapshot, Light, scene_id)
    return {each.id: {"kind": "light", "at": each.at, "radius": each.radius} for each in lights}


@derived(*BASIS, Stairs)
def _stairs(snapshot: Snapshot, scene_id: str, gm: bool) -> dict[str, Thing]:
    """Players are not told where they lead."""
    return {
        each.id: {"kind": "stairs", "at": each.at, "name": each.label, "hidden": each.hidden}
        for each in stairs_known(snapshot, scene_id, gm=gm)
    }


@derived(PreparedEncounter)
def _waiting(snapshot: Snapshot, scene_id: str) -> dict[str, Thing]:
    """For the GM, a mark wherever a prepared encounter will put someone."""
    mark = {"kind": "drawing", "shape": "mark", "colour": "#ffd34d", "hidden": False, "mine": False}
    return {
        f"{key} {number} {count}": mark | {"text": prepared.name, "lines": [spot]}
        for key, prepared in snapshot.of(PreparedEncounter).items()
        for number, line in enumerate(prepared.roster)
        if line.get("scene") == scene_id
        for count, spot in enumerate(line["spots"][: line["count"]])
    }


def _door(door: Door, sort: str, **state: bool) -> Thing:
    return {"kind": "door", "sort": sort, "name": Door.Sort(sort).label, "line": door.line, **state}


@derived(Door)
def _all_doors(snapshot: Snapshot, scene_id: str) -> dict[str, Thing]:
    return {
        door.id: _door(door, door.sort, open=door.open, locked=door.locked)
        for door in doors_on(snapshot, scene_id)
    }


def _door_seen(door: Door) -> Thing:
    return _door(door, door.sort.replace("secret", "door"), open=door.open)


@derived(*BASIS)
def _doors_known(snapshot: Snapshot, scene_id: str) -> dict[str, Thing]:
    """The party remembers where a door is, but must see it to know whether it is open."""
    doors = doors_on(snapshot, scene_id) and doors_beside(snapshot, scene_id, known(snapshot, scene_id))
    return {door.id: _door(door, door.sort.replace("secret", "door")) for door in doors if not door.unfound}


@derived(*BASIS, Drawing)
def _drawings(snapshot: Snapshot, scene_id: str, gm: bool) -> dict[str, Thing]:
    things = {}
    for key, drawing in snapshot.of(Drawing).items():
        if drawing.scene != scene_id or (drawing.hidden and not gm):
            continue
        whole = gm or drawing.seat or snapshot.get(Scene, scene_id).fog == Scene.Fog.OFF
        if lines := [drawing.points] if whole else _on_known_ground(drawing, known(snapshot, scene_id)):
            fields = {
                name: getattr(drawing, name) for name in ("shape", "text", "radius", "colour", "hidden")
            }
            things[key] = {"kind": "drawing", "lines": lines, "mine": gm, **fields}
    return things


def _on_known_ground(drawing: Drawing, cells: Mask) -> list[list[float]]:
    spots = points([drawing.points])
    shown = on_cells(cells, spots)
    if shown.all() or not shown.any():
        return [drawing.points] if shown[0] else []
    stretches = groupby(zip(shown.tolist(), spots.tolist(), strict=True), key=lambda each: each[0])
    return [[value for _, spot in stretch for value in spot] for is_shown, stretch in stretches if is_shown]


# A row never changes, so its thing is kept on it, and the hub tells an unchanged token at a glance.
def _prop(token: Token, gm: bool) -> Thing:
    kept: dict[object, Thing] = token.__dict__.setdefault("_things", {})
    if gm not in kept:
        kept[gm] = _token(
            token,
            prop_face(token.label, token.emblem),
            name=token.label,
            portrait=token.picture and url("prop-picture", token.campaign_id, token.picture),
            side="prop",
            mine=gm,
            hidden=token.hidden,
            pile=token.pile,
            burning=token.pile and bool(token.light),
        )
    return kept[gm]


def _figure(token: Token, glimpse: Glimpse, *, mine: bool, turn: bool, priced: bool, out: bool) -> Thing:
    kept: dict[bool, tuple[object, Thing]] = token.__dict__.setdefault("_things", {})
    basis = (glimpse, turn, priced, out)
    if mine not in kept or kept[mine][0] != basis:
        vital = next((each for each in glimpse.gauges if each.vital and each.most), None)
        thing = _token(
            token,
            glimpse.face,
            character=glimpse.id,
            name=glimpse.name,
            portrait=glimpse.portrait and url("portrait", token.campaign_id, glimpse.portrait),
            side="party" if glimpse.party else "foes",
            health=glimpse.health,
            down=glimpse.down,
            bar=vital and (max(vital.value, 0), vital.most),
            conditions=[name for name, _ in glimpse.effects],
            hidden=glimpse.hidden,
            unknown=glimpse.unknown,
            mine=mine,
            turn=turn,
            priced=priced,
            out=out and not (glimpse.hidden or glimpse.unknown or glimpse.down),
        )
        kept[mine] = (basis, thing)
    return kept[mine][1]


def _token(token: Token, face: Face, **fields: Any) -> Thing:
    """Without the fields that are blank."""
    thing = {"kind": "token", "at": token.at, "size": token.size, "emblem": emblem_url(face.emblem)}
    fields["number"] = face.number
    thing.update(compress(fields.items(), fields.values()))
    return thing
