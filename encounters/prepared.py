"""Bringing NPCs from the library and the bestiary to the table, now or in an encounter prepared ahead."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle, islice, repeat
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from characters import visibility
from characters.bestiary import creature_key, creatures, specimen
from characters.inventory import ItemName
from characters.library import MOST_COPIES, Count, copies
from characters.models import Character
from characters.state import figure_of
from encounters.maps.discovery import explore
from encounters.maps.fields import Spot
from encounters.maps.geometry.plane import Point
from encounters.maps.models import Scene, Token
from encounters.maps.placing import Ids, place, settled
from encounters.maps.whereabouts import elsewhere, map_is_open, open_scene, private_scene, scene_of
from encounters.models import PreparedEncounter
from encounters.runs import perform
from encounters.state import in_the_fight, running, state_of
from rules.engine.refusal import Refusal
from rules.engine.simulation.tweaks import Wound, wounded
from rules.engine.state import PARTY
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id, Name
from tabletop.campaigns.visibility import ONLOOKERS
from tabletop.live.registry import View, dialog, draw

MOST_PREPARED = 200
MOST_LINES = 2000

# Of a roster: a `character` or a `creature`, with its `count` and whether it is `hidden`.
# It may have a `scene` with `spots` on it, and `wounds` for its first copies.
Line = dict[str, Any]
Wounds = Annotated[list[Literal["", Wound]], Field(max_length=MOST_COPIES)]


class Post(NamedTuple):
    """Where one copy waits, and in what state."""

    spot: Point | None
    wound: str = ""


def posts_of(line: Line) -> list[Post]:
    """Copies beyond the last spot stand close by the others."""
    spots: list[Point | None] = [(x, y) for x, y in line.get("spots") or ()]
    wounds = chain(line.get("wounds", ()), repeat(""))
    return [*islice(map(Post, cycle(spots or [None]), wounds), line["count"])]


def with_posts(line: Line, posts: Sequence[Post]) -> Line:
    spots = [list(each.spot) for each in posts if each.spot]
    return line | {"count": len(posts), "spots": spots, "wounds": [each.wound for each in posts]}


def join_or_start(change: Change, newcomers: Sequence[str]) -> None:
    """A fight that starts here takes in those of the party who are where they are. Nobody unseen starts one."""
    explore(change)
    snapshot, who = change.snapshot, list(newcomers)
    if not running(snapshot):
        if not (seen := [key for key in who if visibility.in_the_open(snapshot.get(Character, key))]):
            change.note("No fight starts while the players know of none of them", secret=True)
            return
        scene = scene_of(snapshot, seen[0]) or open_scene(snapshot, ONLOOKERS[True])
        away = {*who, *(elsewhere(snapshot, scene.id) if scene else ())}
        cast = state_of(snapshot).characters.values()
        who = [
            each.id
            for each in cast
            if each.side == PARTY and each.id not in away and not snapshot.system.down(each)
        ] + who
    perform(change, "join_fight", who=who)


def arrive(change: Change, original: Character, line: Line, *, announced: bool) -> list[str]:
    """Copies are unknown until they are seen, unless they have no place on a map and are `announced`."""
    scene, posts = change.snapshot.of(Scene).get(line.get("scene", "")), posts_of(line)
    unknown = bool(scene and line.get("spots")) or not announced
    newcomers = copies(change, original, line["count"], hidden=line["hidden"], unknown=unknown)
    groups: dict[Point, list[Token]] = {}
    for each, (spot, wound) in zip(newcomers, posts, strict=True):
        if wound:
            change.save(
                each, pools=wounded(change.snapshot.system, figure_of(change.snapshot, each), wound).pools
            )
        if spot:
            groups.setdefault(spot, []).append(Token(character=each.id, line=line.get("written", "")))
    if scene:
        for spot, tokens in groups.items():
            place(change, scene, tokens, spot)
    return [each.id for each in newcomers]


def announce(change: Change, newcomers: Sequence[str]) -> None:
    cast = [change.snapshot.get(Character, key) for key in newcomers]
    change.note(
        f"Enter {', '.join(each.known_as for each in cast)}",
        secret=not all(map(visibility.in_the_open, cast)),
    )


def _source(snapshot: Snapshot, character: str, creature: str | None) -> Line:
    """What copies are made from, as a roster has it: an NPC of the library, or the key of a creature's row."""
    if bool(character) == bool(creature):
        raise Refusal("Name either an NPC of the library or a creature.")
    return {"creature": creature_key(snapshot, creature)} if creature else {"character": character}


def _original(snapshot: Snapshot, source: Line) -> Character:
    if source.get("creature"):
        return specimen(snapshot, creatures(snapshot)[source["creature"]])
    if not (npc := snapshot.get(Character, source["character"])).library:
        raise Refusal("Keep that NPC in the library first, and bring in copies from there.")
    return npc


def _name(snapshot: Snapshot, source: Line) -> str:
    """Blank once it is deleted, or its row is hidden."""
    found = snapshot.of(Character).get(source.get("character", "")) or creatures(snapshot).get(
        source.get("creature", "")
    )
    return found.name if found else ""


def enlisted(snapshot: Snapshot, prepared: PreparedEncounter) -> list[tuple[Character, Line]]:
    """Each line of the roster, after what its copies are made from."""
    if not (lines := [each for each in prepared.roster if _name(snapshot, each)]):
        raise Refusal(f"Add an NPC to {prepared.name} first.")
    return [(_original(snapshot, each), each) for each in lines]


@command("bring_in", "gm", ruling="Bringing in NPCs")
def bring_in(
    change: Change,
    character: Id = "",
    creature: ItemName | None = None,
    count: Count = 1,
    hidden: bool = False,
    fight: bool = False,
    scene: Id = "",
    near: Spot | None = None,
) -> None:
    """With a `scene`, they get tokens on it."""
    snapshot, line = change.snapshot, dict[str, Any](count=count, hidden=hidden)
    original = _original(snapshot, _source(snapshot, character, creature))
    if scene:
        site = snapshot.get(Scene, scene)
        line |= {"scene": scene, "spots": [near or (site.columns / 2, site.rows / 2)]}
    announced = not (private_scene(snapshot) if fight else map_is_open(snapshot))
    newcomers = arrive(change, original, line, announced=announced)
    if fight:
        join_or_start(change, newcomers)
    else:
        announce(change, newcomers)


@command("start_fight", "gm", ruling="Starting or joining a fight")
def start_fight(change: Change, tokens: Ids) -> None:
    """With those whose tokens these are. If they are all on one side of a new fight, the party on the scene is the other."""
    cast = state_of(change.snapshot).characters
    chosen = (change.snapshot.get(Token, key).character for key in dict.fromkeys(tokens))
    if not (who := [key for key in chosen if key in cast and not in_the_fight(change.snapshot, key)]):
        raise Refusal("Select someone who is not in the fight yet.")
    if any(cast[key].side == PARTY for key in who):
        perform(change, "join_fight", who=who)
    else:
        join_or_start(change, who)


@command("prepare_encounter", "gm")
def prepare_encounter(change: Change, name: Name) -> Result:
    if len(change.snapshot.of(PreparedEncounter)) >= MOST_PREPARED:
        raise Refusal(f"A campaign holds at most {MOST_PREPARED} prepared encounters.")
    return {"encounter": change.create(PreparedEncounter(name=name)).id}


@command("enlist", "gm", ruling="Editing an encounter")
def enlist(
    change: Change,
    encounter: Id,
    character: Id = "",
    creature: ItemName | None = None,
    count: Count | None = None,
    hidden: bool = False,
    wounds: Wounds | None = None,
) -> None:
    """Set how many of a library NPC or a creature an encounter has. With no count, take it out."""
    prepared = change.snapshot.get(PreparedEncounter, encounter)
    source = _source(change.snapshot, character, creature)
    lines = {_line_key(each): each for each in prepared.roster}
    line = source | {"count": count, "hidden": hidden}
    if count:
        _original(change.snapshot, source)
    line = lines[_line_key(line)] = lines.get(_line_key(line), {}) | line
    if wounds is not None or "wounds" in line:
        line["wounds"] = (line["wounds"] if wounds is None else wounds)[:count]
    if len(roster := [each for each in lines.values() if each["count"]]) > MOST_LINES:
        raise Refusal(f"An encounter holds at most {MOST_LINES:,} kinds of NPC.")
    change.save(prepared, roster=roster)


def _line_key(line: Line) -> tuple[object, ...]:
    return line.get("character", ""), line.get("creature", ""), line["hidden"]


@command("discard_encounter", "gm", ruling="Discarding an encounter")
def discard_encounter(change: Change, encounter: Id) -> None:
    prepared = change.snapshot.get(PreparedEncounter, encounter)
    change.delete(prepared)
    change.note(f"The prepared encounter {prepared.name} is discarded", secret=True)


@command("position", "gm", ruling="Positioning an encounter")
def position(
    change: Change,
    encounter: Id,
    scene: Id,
    near: Spot,
    character: Id = "",
    creature: ItemName | None = None,
    hidden: bool = False,
    number: Annotated[int, Field(ge=0, lt=30)] = 0,
) -> Result:
    """Say where the copy of this `number` will stand, and forget where any later ones would."""
    prepared, site = change.snapshot.get(PreparedEncounter, encounter), change.snapshot.get(Scene, scene)
    lines = {_line_key(each): each for each in prepared.roster}
    key = _line_key(_source(change.snapshot, character, creature) | {"hidden": hidden})
    if (line := lines.get(key)) is None:
        raise Refusal(f"Add that NPC to {prepared.name} first.")
    if not site.holds(near):
        raise Refusal("That is off the map.")
    spots = [*(line["spots"][:number] if line.get("scene") == scene else ()), list(settled(site, near, 1))]
    change.save(prepared, roster=list((lines | {key: line | {"scene": scene, "spots": spots}}).values()))
    if len(spots) >= line["count"]:
        return {"opens": {"name": "encounters"}}
    hint = f"Tap where {_name(change.snapshot, line)} {len(spots) + 1} waits, or Cancel to have the rest stand close by."
    return {"again": {"number": len(spots)}, "hint": hint}


@command("launch_encounter", "gm", ruling="Launching an encounter")
def launch_encounter(change: Change, encounter: Id) -> None:
    lines = enlisted(change.snapshot, change.snapshot.get(PreparedEncounter, encounter))
    announced = not private_scene(change.snapshot)
    join_or_start(
        change, [key for npc, line in lines for key in arrive(change, npc, line, announced=announced)]
    )


@dialog("encounters", gm=True)
def encounters(view: View, at: Id = "") -> str:
    def shown(line: Line) -> Line:
        name = _name(view.snapshot, line)
        source = {"creature": name} if line.get("creature") else {"character": line["character"]}
        where = view.snapshot.of(Scene).get(line.get("scene", ""))
        hurt = Counter(each.wound for each in posts_of(line) if each.wound not in ("", "unhurt"))
        return line | {"name": name, "source": source, "where": where.name if where else "", "hurt": hurt}

    prepared = [
        {"id": key, "name": each.name, "roster": [line for line in map(shown, each.roster) if line["name"]]}
        for key, each in view.snapshot.of(PreparedEncounter).items()
    ]
    return draw(
        "encounters/prepared.html",
        prepared=prepared,
        at=at,
        simulates=view.snapshot.system.has_tactics,
        scene=getattr(open_scene(view.snapshot, view.viewer), "id", ""),
    )
