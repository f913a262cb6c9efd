"""What stands for a character or a prop, as far as one kind of viewer may know."""

from typing import NamedTuple

from characters import visibility
from characters.emblems.catalogue import EMBLEMS, PLAIN_FIGURE, PLAIN_PROP, suggested
from characters.models import Character, stem_and_number
from rules.engine.state import PARTY
from tabletop.campaigns.visibility import Viewer


class Face(NamedTuple):
    emblem: str
    side: str  # "party", "foe" or "prop"
    number: str = ""  # or letter, which tells copies apart


def emblem_for(*names: str, chosen: str = "") -> str:
    """The one chosen, unless it came in a file and is not on offer here. Else the first that a name suggests."""
    if chosen in EMBLEMS:
        return chosen
    for name in names:
        if suggestion := suggested(stem_and_number(name)[0]):
            return suggestion
    return PLAIN_FIGURE


def face_of(viewer: Viewer, character: Character) -> Face:
    """It rests only on what was chosen, and on the names that the viewer knows."""
    name = visibility.name_of(viewer, character)
    return Face(
        emblem_for(name, character.known_as, chosen=character.emblem),
        "party" if character.side == PARTY else "foe",
        stem_and_number(name)[1],
    )


def prop_face(label: str, chosen: str) -> Face:
    stem, number = stem_and_number(label)
    return Face(chosen if chosen in EMBLEMS else suggested(stem, prop=True) or PLAIN_PROP, "prop", number)
