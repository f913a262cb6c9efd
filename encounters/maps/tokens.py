"""Changing tokens, and taking them off a scene."""

from typing import Annotated, Literal

from pydantic import Field

from characters.emblems.choosing import Chosen, set_emblem
from encounters.maps.fields import Size
from encounters.maps.limits import LARGEST_GROUP
from encounters.maps.models import Scene, Token
from encounters.maps.placing import Ids, settled
from encounters.npcs import unhide, veil
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.validation import Id, Name

Group = Annotated[list[Id], Field(max_length=LARGEST_GROUP)]


@command("edit_tokens", "gm", ruling="Editing tokens")
def edit_tokens(
    change: Change,
    tokens: Group,
    label: Name | None = None,
    size: Size | None = None,
    hidden: bool | None = None,
    picture: Literal[""] | None = None,
    emblem: Chosen | None = None,
) -> None:
    """Set whichever are given. A label and a picture are a prop's. An emblem takes the place of a picture.

    Hiding a character's token hides them.
    """
    for key in tokens:
        token = change.snapshot.get(Token, key)
        if size is not None and size != token.size:
            x, y = settled(change.snapshot.get(Scene, token.scene), token.at, size)
            change.save(token, size=size, x=x, y=y)
        if picture is not None:
            change.save(token, picture=picture)
        if emblem is not None and token.character:
            set_emblem(change, token.character, emblem)
        elif emblem is not None:
            change.save(token, emblem=emblem, picture="")
        if not token.character:
            with change.for_good():  # undo never takes away a secret
                change.save(token, hidden=token.hidden or bool(hidden))
            change.save(token, label=label or token.label, hidden=token.hidden if hidden is None else hidden)
        elif hidden:
            veil(change, token.character, hidden)
        elif hidden is not None:
            unhide(change, token.character)


@command("remove_tokens", "gm", ruling="Taking tokens off the map")
def remove_tokens(change: Change, tokens: Ids) -> None:
    change.delete(*(change.snapshot.get(Token, key) for key in dict.fromkeys(tokens)))
