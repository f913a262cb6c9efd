"""The GM's strip above the action bar, and choosing who plays by themselves."""

from contextlib import suppress

from characters.models import Character, Pending
from characters.visibility import in_the_open, owner_of
from encounters.autoplay.automatic import PACES, USUAL_PACE, autoplay_of
from encounters.autoplay.turns import (
    QUESTION,
    in_words,
    is_a_players,
    mark_of,
    moment,
    next_to_act,
    suggestion,
)
from encounters.models import Autoplay
from encounters.state import PLAY, in_the_fight, running, state_of
from rules.engine.chances import percent
from rules.engine.refusal import Refusal
from rules.engine.state import PARTY
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, dialog, draw, draw_once, panel, query


def _up_next(snapshot: Snapshot) -> Character | None:
    with suppress(Refusal):
        return next(iter(next_to_act(snapshot)), None)
    return None


@panel("next_turn", *PLAY, Autoplay, Pending, gm=True)
def next_turn(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    """Only the frame. The suggestion is too slow for the event loop, so the browser asks for it after each push."""
    if not (running(snapshot) and snapshot.system.has_tactics) or snapshot.campaign.archived:
        return ""
    auto, who = autoplay_of(snapshot), _up_next(snapshot)
    again = auto and (_still_chosen(snapshot, auto), _sides_left(snapshot, auto), auto.pace)
    return draw_once(
        "encounters/autoplay/next_turn.html",
        about=who and f"{moment(snapshot)} {who.id} {bool(snapshot.of(Pending))}",
        # A change to these can change the suggestion, and nothing else on the page.
        edition=f"{who and who.temper} {snapshot.campaign.tables_version}",
        playing=bool(auto and auto.playing),
        why=auto.why if auto else "",
        again=again,
    )


def _still_chosen(snapshot: Snapshot, auto: Autoplay) -> tuple[str, ...]:
    fighting = (snapshot.get(Character, key) for key in auto.characters if in_the_fight(snapshot, key))
    return tuple(each.id for each in fighting if not owner_of(snapshot, each))


def _sides_left(snapshot: Snapshot, auto: Autoplay) -> tuple[str, ...]:
    return tuple(sorted({each.side for each in state_of(snapshot).combatants()} & {*auto.sides}))


@query("suggestion", gm=True)
def suggested(view: View) -> str:
    snapshot = view.snapshot
    if (who := _up_next(snapshot)) is None:
        return ""
    if snapshot.of(Pending):
        return draw("encounters/autoplay/suggestion.html", words=QUESTION, seen="", quiet=True, npc=None)
    turn, odds = suggestion(snapshot, who.id), None
    with suppress(Refusal):  # a roll with too many ways to go has no odds
        odds = turn.chance(
            snapshot.system, {key: each.standing for key, each in snapshot.of(Character).items()}
        )
    return draw(
        "encounters/autoplay/suggestion.html",
        words=in_words(snapshot, turn),
        odds=odds and percent(*odds),
        seen=mark_of(snapshot, turn),
        quiet=is_a_players(snapshot, who),
        npc=None if who.player else {"id": who.id, "name": who.name, "temper": who.temper},
    )


@dialog("autoplay", gm=True)
def autoplay(view: View) -> str:
    snapshot = view.snapshot
    if not running(snapshot):
        raise Refusal("There is no fight.")
    auto = autoplay_of(snapshot)
    up = (
        snapshot.get(Character, each.id)
        for each in state_of(snapshot).combatants()
        if not snapshot.system.down(each)
    )
    free = [each for each in up if not owner_of(snapshot, each)]
    sides = sorted({each.side for each in free}, key=lambda side: (side == PARTY, side))
    return draw(
        "encounters/autoplay/choose.html",
        sides=[(side, side == PARTY, side in auto.sides if auto else side != PARTY) for side in sides],
        characters=[
            (each.id, each.name, in_the_open(each), bool(auto and each.id in auto.characters))
            for each in free
        ],
        paces=PACES,
        pace=auto.pace if auto else USUAL_PACE,
    )
