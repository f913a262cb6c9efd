"""What the search box finds of play: actions, what a sheet rolls, scenes and prepared encounters."""

from collections.abc import Iterator

from characters.cast import cast
from encounters.action_bar import Button, buttons
from encounters.maps.layout import stage_of
from encounters.maps.models import Scene
from encounters.maps.whereabouts import in_play
from encounters.models import PreparedEncounter
from encounters.state import state_of
from tabletop.live.registry import View
from tabletop.table.finder import Group, Search, Thing, opening, sending, source, thing

ALSO = {"join_fight": "roll initiative start combat battle"}


def _action(group: Group, button: Button, whose: str) -> Thing:
    key, actor = button.key, button.actor
    if button.at_once:
        seen = {"round": button.round, "label": button.label}
        does = sending("act", action=key, actor=actor, turn=button.turn, seen=seen)
    else:
        does = {
            **opening("offer", action=key, actor=actor),
            **({"data-moves": actor} if button.moves else {}),
        }
    return thing(
        group,
        "play" if group is Group.ACTIONS else "flag",
        button.label,
        does,
        " · ".join(filter(None, (whose, str(button.cost or ""), button.help))),
        also=ALSO.get(key, key.replace("_", " ")),
        barred=button.barred,
        usual=button.main and group is Group.ACTIONS,
    )


@source
def actions(view: View, search: Search) -> Iterator[Thing]:
    snapshot, viewer = view.snapshot, view.viewer
    yield from (_action(Group.GM, each, "The whole table") for each in buttons(snapshot, viewer, None))
    who = cast(snapshot, viewer).get(search.actor)
    if who is None or not (viewer.gm or who.mine):
        return
    own = {each.key: each for each in buttons(snapshot, viewer, who.id)}
    yield from (_action(Group.ACTIONS, each, who.name) for each in own.values())
    yield from (_action(Group.GM, each, who.name) for each in buttons(snapshot, viewer, who.id, gm_only=True))
    state = state_of(snapshot)
    for section, traits in snapshot.system.traits(state, state.characters[who.id]).items():
        for trait in (each for each in traits if each.action):
            fields = {"action": trait.action, "actor": who.id, "inputs": dict(trait.inputs)}
            button = own.get(trait.action)
            if button and button.label == trait.label:
                continue
            rolls = {**sending("act", **fields), "data-rolling": f"{who.name}: {trait.label}"}
            yield thing(
                Group.ACTIONS,
                "dices",
                trait.label,
                rolls if trait.at_once else opening("offer", **fields),
                " · ".join(filter(None, (who.name, button.label if button else section, trait.value))),
                also=f"{section} {button.label if button else ''}",
                barred=button.barred if button else "",
            )


@source
def prepared(view: View, search: Search) -> Iterator[Thing]:
    """A player is on one scene, and has no way to another."""
    if not view.viewer.gm:
        return
    live, playing = stage_of(view.snapshot).live, in_play(view.snapshot)
    for key, scene in view.snapshot.of(Scene).items():
        detail = "The table is here" if key == live else "In play" if key in playing else "Open it in private"
        does = {**sending("prepare_scene", scene=key), "data-tab": "stage"}
        yield thing(Group.SCENES, "map", scene.name, does, detail, also="scene map")
    for key, each in view.snapshot.of(PreparedEncounter).items():
        at_it = opening("encounters", at=key)
        yield thing(Group.SCENES, "clipboard-list", each.name, at_it, "Prepared encounter", also="encounter")
