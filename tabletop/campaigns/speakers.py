"""Characters, as far as talk, free rolls and the list of people need them. The characters app, above, supplies them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.engine.notation.names import Named
from rules.engine.refusal import Refusal
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer


class Speaker(NamedTuple):
    name: str  # as the viewer knows it
    true_name: str
    heard_as: str  # by players
    owner: str  # a seat
    controlled: bool  # by the viewer
    in_the_open: bool  # players know of them
    open_book: bool  # and may read their numbers
    names: Callable[[], Mapping[str, Named]]  # what `@name` reads. Only for a viewer who controls them
    true_face: Sequence[str]  # as a card holds it
    seen_as: Sequence[str]  # by players; empty if they know of nobody


SOURCES: list[Callable[[Snapshot, Viewer], Mapping[str, Speaker]]] = []


def speakers(snapshot: Snapshot, viewer: Viewer) -> dict[str, Speaker]:
    """Those whom the viewer can see, by id."""
    return {key: each for source in SOURCES for key, each in source(snapshot, viewer).items()}


def speaking_as(snapshot: Snapshot, viewer: Viewer, key: str) -> Speaker:
    if (who := speakers(snapshot, viewer).get(key)) is None:
        raise Refusal("That character is not here any more.")
    if not who.controlled:
        raise Refusal(f"{who.name} is not your character.")
    return who
