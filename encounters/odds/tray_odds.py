"""The distribution of whatever is typed in the dice tray."""

from encounters.odds.action_odds import open_to
from rules.engine.chances import dice_odds, percent
from tabletop.campaigns.validation import Id
from tabletop.live.registry import View, draw, query
from tabletop.log.charts import distribution
from tabletop.log.free_rolls import read_roll


@query("tray_odds")
def tray_odds(view: View, text: str, speaker: Id = "") -> str:
    if not open_to(view):
        return ""
    if not text.strip():
        return draw("encounters/odds/tray_odds.html", bars=None)
    expression = read_roll(view.snapshot, view.viewer, text, speaker).expression
    found = dice_odds(expression)
    return draw(
        "encounters/odds/tray_odds.html",
        expression=str(expression),
        # Adding zero turns the −0.0 of fudge dice into 0.0.
        mean=round(found.mean, 1) + 0,
        span=(min(found.totals), max(found.totals)) if found.certain else None,
        passing=None if found.passing is None else percent(found.passing, found.certain),
        bars=distribution(found.totals, certain=found.certain),
    )
