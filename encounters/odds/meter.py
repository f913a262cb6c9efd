"""The GM's meter of the party's chances in the fight in progress."""

import zlib

import orjson

from encounters.odds import estimates
from encounters.odds.setups import order_for, setup_of
from encounters.state import PLAY, running, state_of
from rules.engine.chances import percent
from rules.engine.refusal import Refusal
from rules.engine.simulation import Plan
from rules.engine.state import PARTY
from rules.engine.storage import Json
from tabletop.campaigns.models import Event
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, panel, query

PLAN = Plan(fights=400, variants=False, most_work=30_000)


@panel("meter_edition", Event, *PLAY, gm=True)
def meter_edition(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    """Nobody reads it. Whenever it changes, the browser asks for a new figure."""
    if (fight := running(snapshot)) is None or not snapshot.system.has_tactics:
        return ""
    done, undone = snapshot.history
    basis = (
        (fight.id, fight.fight["round"]),
        [
            (each.id, each.side, each.hidden, snapshot.system.down(each))
            for each in state_of(snapshot).combatants()
        ],
        undone[:1],
        next((each.seq for each in done if each.command == "adjust_fight"), 0),
    )
    return str(zlib.crc32(repr(basis).encode()))


@query("meter", gm=True)
def meter(view: View, run: Id) -> Json | None:
    """None until it has been fought out. The first question about a `run` takes the table as it is then."""

    def describe() -> bytes:
        setup = setup_of(view.snapshot)
        if setup.lineup.party != PARTY:
            raise Refusal("The party is not in this fight.")
        return orjson.dumps(order_for(view.snapshot, setup) | {"plan": list(PLAN)})

    try:
        estimate = estimates.follow(f"{view.viewer.seat} meter", run, describe)
    except Refusal as refusal:
        estimate = refusal.reason
    if isinstance(estimate, str):
        return {"win": None, "text": "No figure", "why": estimate}
    return (
        None
        if estimate is None
        else {"win": estimate, "text": f"Party wins {percent(estimate, False)}", "why": ""}
    )
