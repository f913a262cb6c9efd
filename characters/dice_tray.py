"""The dice tray, and each character's saved rolls."""

from characters import visibility
from characters.models import Character
from characters.state import names_of
from characters.visibility import controlled
from rules.engine.notation import split_comment
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.validation import Id, Label, Name
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import View, dialog, draw
from tabletop.log.free_rolls import read_roll

MOST_SAVED = 24


@command("save_roll", "player")
def save_roll(change: Change, character: Id, label: Label, text: str) -> None:
    """A roll with no label goes by its notation. One of the same label is replaced."""
    owner = controlled(change.snapshot, change.seat, character)
    expression = read_roll(change.snapshot, Viewer.of(change.seat), text, character).expression
    # The echo of a roll with names can hold today's numbers, and a label is for everyone to read.
    notation = split_comment(text)[0] if expression.named else str(expression)
    label = label or _shortened(expression.comment or notation)
    saved = dict(owner.saved_rolls) | {label: text.strip()}
    if len(saved) > MOST_SAVED:
        raise Refusal(f"A character can have at most {MOST_SAVED} saved rolls. Forget one first.")
    change.save(owner, saved_rolls=[list(each) for each in saved.items()])


@command("forget_roll", "player")
def forget_roll(change: Change, character: Id, label: Name) -> None:
    owner = controlled(change.snapshot, change.seat, character)
    change.save(owner, saved_rolls=[each for each in owner.saved_rolls if each[0] != label])


@dialog("tray")
def tray(view: View, character: Id | None = None) -> str:
    """A player's tray opens as their character, and the GM's as nobody."""
    viewer = view.viewer
    if viewer.spectator:
        raise Refusal("Spectators can only watch.")
    own = {
        key: each for key, each in view.snapshot.of(Character).items() if visibility.controls(viewer, each)
    }
    own = {key: each for key, each in own.items() if not each.library}
    if character is None:
        character = "" if viewer.gm else next(iter(own), "")
    return draw(
        "characters/dice_tray.html",
        seat=view.seat.name,
        characters=[(key, visibility.name_of(viewer, each)) for key, each in own.items()],
        character=character if character in own else "",
        saved=own[character].saved_rolls if character in own else [],
        names=names_of(view.snapshot, own[character]) if character in own else {},
        real_dice=view.snapshot.campaign.real_dice,
        gm=viewer.gm,
        titled=_titled,
    )


def _shortened(text: str) -> str:
    return " ".join(text[:60].split())


def _titled(notation: str, label: str) -> str:
    """A saved roll as it is sent, with its name in its comment."""
    dice, comment = split_comment(notation)
    words = dict.fromkeys(each for each in (label, comment) if each and each not in (dice, _shortened(dice)))
    return f"{dice} # {': '.join(words)}" if words else dice
