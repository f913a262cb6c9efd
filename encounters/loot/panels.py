"""The dialog of one holder, the buttons for what is within reach, and requests that wait for an answer."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from characters import visibility
from characters.inventory import ItemName, lines_of, picker
from characters.models import Character, GearRow
from characters.state import figures
from encounters.loot.access import hands_of, is_down, is_open, known_holder, reaching, why_out_of_reach
from encounters.loot.holders import (
    GONE,
    GROUND,
    STASH,
    UNSEEN,
    Holder,
    called,
    held_by,
    holder_of,
    key_of,
    loot_of,
)
from encounters.loot.models import Leave, SearchRequest, Store
from encounters.loot.permission import answers_for, fallen_with, is_personal, waiting
from encounters.loot.taking import sharers, usual_sharers
from encounters.maps.models import Token
from encounters.maps.vision import BASIS, tokens_in_view
from encounters.maps.whereabouts import WHERE, in_play, live_scene, open_scene, party_on, scene_of, standing
from encounters.state import PLAY, in_the_fight
from rules.engine.money import spelled
from rules.engine.refusal import Refusal
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, dialog, draw, draw_once, panel

MOST_BUTTONS = 4  # over the map. The rest are reached by their tokens


@dialog("loot")
def loot(view: View, holder: Id, character: Id = "", to: Id = "") -> str:
    """`to` is who gets what is taken: one of the viewer's characters, or the stash."""
    snapshot, viewer, coins = view.snapshot, view.viewer, view.snapshot.system.coins
    barred = ""
    try:
        found, searcher = reaching(snapshot, viewer, holder, character if to in ("", STASH) else to)
    except Refusal as refusal:
        if holder != STASH:  # which anyone can read at any time
            raise
        found, searcher, barred = holder_of(snapshot, STASH), None, refusal.reason
    title = visibility.name_of(viewer, found) if isinstance(found, Character) else str(found)
    if searcher and not is_open(snapshot, found, searcher):
        return draw(
            "encounters/loot/closed.html",
            title=title,
            holder=holder,
            character=searcher.id,
            asked=(found, searcher) in waiting(snapshot).values(),
            owner=isinstance(found, Character) and getattr(visibility.owner_of(snapshot, found), "name", ""),
        )
    takers = {} if barred else _takers(snapshot, viewer, found, searcher)
    things, own = loot_of(snapshot, found), searcher and held_by(snapshot, searcher)
    lockable = isinstance(found, Token) or (isinstance(found, Character) and is_down(snapshot, found))
    usual = {each.id for each in usual_sharers(snapshot)}
    return draw(
        "encounters/loot/loot.html",
        title=title,
        holder=holder,
        gm=viewer.gm,
        barred=barred,
        searcher=searcher and searcher.id,
        takers=takers,
        to=to if to in takers else next(iter(takers), ""),
        lines=lines_of(snapshot, things.items),
        money=things.money and spelled(coins, things.money),
        goes_when_empty=isinstance(found, Token) and found.pile,
        locked=not is_open(snapshot, found, None) if viewer.gm and lockable else None,
        own=lines_of(snapshot, own.items) if own else [],
        own_money=own and own.money and spelled(coins, own.money),
        sharers=[(each.id, each.known_as, each.id in usual) for each in sharers(snapshot) if holder == STASH],
        picker=picker(snapshot) if viewer.gm or (holder == STASH and not barred) else "",
    )


def _takers(snapshot: Snapshot, viewer: Viewer, holder: Holder, searcher: Character | None) -> dict[str, str]:
    """The likeliest is first."""
    stash = {} if key_of(holder) == STASH else {STASH: "The stash"}
    if searcher is None:
        cast = sorted(snapshot.of(Character).values(), key=lambda each: not each.player)
        return stash | {each.id: each.name for each in cast if not each.library and each != holder}
    able = (
        each
        for each in (searcher, *hands_of(snapshot, viewer))
        if not why_out_of_reach(snapshot, viewer, each, holder) and is_open(snapshot, holder, each)
    )
    return {each.id: each.known_as for each in able} | ({} if in_the_fight(snapshot, searcher.id) else stash)


@dialog("item_details", gm=True)
def item_details(view: View, holder: Id, item: ItemName) -> str:
    found = known_holder(view.snapshot, view.viewer, holder)
    if (held := held_by(view.snapshot, found).item(item)) is None:
        raise Refusal(GONE)
    coins, (description, weight, price) = view.snapshot.system.coins, held.details
    return draw(
        "encounters/loot/item_details.html",
        holder=holder,
        name=held.name,
        listed=bool(held.row),
        back=not isinstance(found, Character),
        description=description,
        weight="" if weight is None else f"{weight:g}",
        price="" if price is None else spelled(coins, price),
        example=spelled(coins, 40 * coins[len(coins) // 2].worth),
    )


class Nearby(NamedTuple):
    holder: str
    character: str
    name: str
    only: str = ""  # the one thing in a pile, which is picked up without a look


@derived(Character, GearRow)
def _fallen(snapshot: Snapshot) -> list[Character]:
    cast, down = snapshot.of(Character), snapshot.system.down
    fallen = (cast[key] for key, figure in figures(snapshot).items() if down(figure))
    return [*filter(visibility.in_the_open, fallen)]


Prop = tuple[float, float, float, str, str]  # across, down, size, scene, id


@derived(Token)
def _props(snapshot: Snapshot) -> list[Prop]:
    """Values and not rows, which would be equal whatever had become of them."""
    props = (each for each in snapshot.of(Token).values() if not each.character)
    return [(each.x, each.y, each.size, each.scene, each.id) for each in props]


@derived(_props)
def _props_from_the_left(snapshot: Snapshot, scene_id: str) -> tuple[list[Prop], float]:
    """And the size of the largest."""
    props = sorted(each for each in _props(snapshot) if each[3] == scene_id)
    return props, max((each[2] for each in props), default=0)


def _props_near(snapshot: Snapshot, token: Token) -> list[str]:
    """Their ids. The answer is kept on the row, which a step replaces."""
    props, largest = sorting = _props_from_the_left(snapshot, token.scene)
    if (known := token.__dict__.get("_near")) is None or known[0] is not sorting:
        reach, at = token.size + 1, token.at
        first, last = (bisect_left(props, (token.x + way * (reach + largest),)) for way in (-1, 1))
        near = [key for x, y, size, _, key in props[first:last] if math.dist((x, y), at) < size + reach]
        known = token.__dict__["_near"] = sorting, near
    keys: list[str] = known[1]
    return keys


def _lying(snapshot: Snapshot, *, gm: bool) -> list[Holder]:
    places = (GROUND, UNSEEN) if gm else (GROUND,)
    return [each for each in snapshot.of(Store).values() if each.place in places]


def _nearby(snapshot: Snapshot, viewer: Viewer) -> Iterator[Nearby]:
    stores = _lying(snapshot, gm=viewer.gm)
    if viewer.gm:
        bodies = [each for each in _fallen(snapshot) if not scene_of(snapshot, each.id)]
        yield from (Nearby(key_of(each), "", called(each)) for each in (*stores, *bodies))
        return
    found = set()
    for hand in hands_of(snapshot, viewer):
        props = []
        scene, token = scene_of(snapshot, hand.id), standing(snapshot, hand.id)
        if scene and token and (near := _props_near(snapshot, token)):
            props = [*filter(None, map(tokens_in_view(snapshot, scene.id, viewer).get, near))]
            props.sort(key=lambda each: (not each.pile, each.order))
        for holder in (*props, *_fallen(snapshot), *stores):
            if (key := key_of(holder)) not in found and not why_out_of_reach(snapshot, viewer, hand, holder):
                found.add(key)
                yield Nearby(key, hand.id, called(holder), _only(snapshot, holder))


def _only(snapshot: Snapshot, holder: Holder) -> str:
    if not (isinstance(holder, Token) and holder.pile) or holder.locked or holder.money or holder.items[1:]:
        return ""
    return next((each.name for each in held_by(snapshot, holder).items if each.quantity == 1), "")


def _anything_about(snapshot: Snapshot) -> bool:
    """Asked once for the whole table, since after most steps there is nothing."""
    party = (token for scene in in_play(snapshot) for token in party_on(snapshot, scene).values())
    return bool(_fallen(snapshot) or _lying(snapshot, gm=True)) or any(
        _props_near(snapshot, token) for token in party
    )


@panel("within_reach", *BASIS, *PLAY, Store, only_while=_anything_about)
def within_reach(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    """Over the map."""
    if viewer.spectator or not open_scene(snapshot, viewer):
        return ""
    nearby = tuple(islice(_nearby(snapshot, viewer), MOST_BUTTONS))
    return (
        draw_once("encounters/loot/nearby.html", nearby=nearby, gm=viewer.gm, stash=False) if nearby else ""
    )


@panel("lying_about", *BASIS, *PLAY, Store, only_while=lambda snapshot: not live_scene(snapshot))
def lying_about(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    """With the cast, where there is no map."""
    if open_scene(snapshot, viewer):
        return ""
    return draw_once(
        "encounters/loot/nearby.html", nearby=tuple(_nearby(snapshot, viewer)), gm=viewer.gm, stash=True
    )


@panel("search_requests", *WHERE, Token, GearRow, Store, Leave, SearchRequest, only_while=waiting)
def search_requests(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    """Those who ask for one thing are answered together."""
    asked: dict[tuple[str, str], tuple[str, Holder, list[str]]] = {}
    for key, (holder, searcher) in waiting(snapshot).items():
        if answers_for(viewer, holder, searcher):
            asked.setdefault((holder.id, key * is_personal(holder)), (key, holder, []))[2].append(
                searcher.known_as
            )
    rows = tuple(
        (key, holder.id, called(holder), " and ".join(names), len(fallen_with(snapshot, holder)))
        for key, holder, names in asked.values()
    )
    return draw_once("encounters/loot/requests.html", requests=rows, gm=viewer.gm) if rows else ""
