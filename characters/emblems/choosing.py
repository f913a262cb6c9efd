"""Choosing how a character looks. A library NPC's copies follow it."""

from typing import Annotated

from pydantic import AfterValidator

from characters import visibility
from characters.emblems.catalogue import EMBLEMS, GROUPS
from characters.emblems.faces import emblem_for, face_of
from characters.models import Character, stem_and_number
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.live.registry import View, dialog, draw, draw_once


def _on_offer(key: str) -> str:
    if key and key not in EMBLEMS:
        raise Refusal("There is no such emblem.")
    return key


Chosen = Annotated[str, AfterValidator(_on_offer)]  # blank goes by the name


def followers(snapshot: Snapshot, original: Character) -> list[Character]:
    """A library NPC's copies that still look as it does. An NPC with no origin here is known by its name."""
    cast = snapshot.of(Character)

    def is_copy(each: Character) -> bool:
        if each.origin in cast:
            return each.origin == original.id
        return stem_and_number(each.name)[0] == stem_and_number(original.name)[0]

    npcs = (each for each in cast.values() if original.library and not (each.library or each.player))
    look = (original.emblem, original.portrait)
    return [each for each in npcs if (each.emblem, each.portrait) == look and is_copy(each)]


def restyle(change: Change, character: Character, **look: str) -> None:
    for each in (character, *followers(change.snapshot, character)):
        change.save(each, **look)


@command("set_emblem", "player", ruling="Choosing an emblem")
def set_emblem(change: Change, character: Id, emblem: Chosen) -> None:
    """It takes the place of any portrait."""
    restyle(
        change, visibility.controlled(change.snapshot, change.seat, character), emblem=emblem, portrait=""
    )


def choices(*, things_first: bool = False) -> str:
    return draw_once("characters/emblems/choices.html", groups=GROUPS[::-1] if things_first else GROUPS)


@dialog("emblem")
def emblem_picker(view: View, character: Id) -> str:
    snapshot, viewer = view.snapshot, view.viewer
    subject = visibility.controlled(snapshot, snapshot.get(Seat, viewer.seat), character)
    copies = followers(snapshot, subject)
    return draw(
        "characters/emblems/character.html",
        campaign=snapshot.campaign.id,
        character=subject.id,
        name=visibility.name_of(viewer, subject),
        face=face_of(viewer, subject),
        chosen=subject.emblem,
        by_name=emblem_for(visibility.name_of(viewer, subject)),
        portrait=subject.portrait,
        copies=len(copies),
        aliases=sorted(
            {stem_and_number(each.alias)[0] for each in (subject, *copies) if each.alias and viewer.gm}
        ),
        choices=choices(),
    )
