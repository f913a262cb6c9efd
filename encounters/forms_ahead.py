"""The forms of the action bar, for a browser to keep until one is tapped. static/live/panels.js shows them."""

from contextlib import suppress

from characters.cast import cast
from characters.visibility import controlled
from encounters.action_bar import buttons, offer
from rules.engine.refusal import Refusal
from tabletop.campaigns.validation import Id
from tabletop.live.registry import View, query

MOST_TARGETS = 100  # past this, forms that nobody may open would cost the table and the link too much


@query("forms")
def forms(view: View, actor: Id) -> dict[str, str]:
    """What `open` would give for each main action that is not barred, by its key."""
    controlled(view.snapshot, view.seat, actor)
    drawn: dict[str, str] = {}
    if len(cast(view.snapshot, view.viewer)) <= MOST_TARGETS:
        for each in buttons(view.snapshot, view.viewer, actor, main=True):
            if not (each.barred or each.at_once):
                with suppress(Refusal):
                    drawn[each.key] = str(offer(view, each.key, actor))
    return drawn
