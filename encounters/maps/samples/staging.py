"""Putting a sample's cast on its scene."""

from typing import Any

from characters import visibility
from characters.models import Character
from encounters.maps import scenes, storage
from encounters.maps.importing import pyramid
from encounters.maps.models import Door, Scene, Token
from encounters.maps.pictures import placed_picture
from encounters.maps.samples.plans import FOE, LURKER, PARTY, SamplePlan
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import new_id


def built(change: Change, name: str, plan: SamplePlan, **fields: Any) -> Scene:
    """A scene with the plan's picture, walls and doors."""
    from encounters.maps.samples.painting import paint

    picture, folder = paint(plan), storage.tiles_of(change.campaign.id) / new_id()
    folder.mkdir(parents=True)
    pyramid.cut(picture, folder, lambda part: None)
    columns, rows, barriers = len(plan.rows[0]), len(plan.rows), list(plan.barriers())
    scene = scenes.create(
        change,
        name,
        columns,
        rows,
        picture=placed_picture(folder.name, picture.size, columns, rows),
        walls=[line for sort, line in barriers if sort == "wall"],
        named=True,
        fog=Scene.Fog.SIGHT.value,
        **fields,
    )
    change.create_all(
        [
            Door(
                scene=scene.id, sort="door" if sort == "locked" else sort, locked=sort == "locked", line=line
            )
            for sort, line in barriers
            if sort != "wall"
        ]
    )
    return scene


def stage(change: Change, name: str) -> None:
    """Each of the party starts next to a foe, so that a newcomer's first attack is in reach."""
    if (plan := SamplePlan.named(name)) is None:
        return
    scene = built(change, name, plan, shared_sight=True)
    places = {letter: plan.places(letter) for letter in (PARTY, FOE, LURKER)}
    tokens = []
    for each in change.snapshot.of(Character).values():
        if not each.library and (
            free := places[PARTY if each.player else FOE if visibility.in_the_open(each) else LURKER]
        ):
            x, y = free.pop(0)
            tokens.append(Token(scene=scene.id, character=each.id, x=x, y=y))
    change.create_all(tokens)
    scenes.set_stage(change, live=scene.id)
