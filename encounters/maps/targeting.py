"""Measuring a scene for the rules, and whom a player cannot aim at."""

from collections.abc import Collection

from characters import visibility
from characters.models import Character
from characters.state import figures
from encounters.maps.geometry.line_of_sight import clear
from encounters.maps.geometry.measuring import Field, Figure
from encounters.maps.geometry.plane import points
from encounters.maps.layout import barriers
from encounters.maps.lighting import brightness
from encounters.maps.models import Scene
from encounters.maps.vision import tokens_in_view
from encounters.maps.whereabouts import characters_on, in_play, live_scene, party_on, scene_of, standing
from encounters.state import in_the_fight
from rules.engine.offers import Action, Ground
from rules.engine.refusal import Refusal
from rules.engine.resolve import rules_of
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer


def field_of(snapshot: Snapshot, scene: Scene) -> Field:
    cast, down = figures(snapshot), snapshot.system.down
    here = characters_on(snapshot, scene.id).items()
    placed = {key: Figure(token.at, token.size, down(cast[key])) for key, token in here}
    return Field(placed, barriers(snapshot, scene.id).solid, scene.scale, scene.lattice)


def distances(snapshot: Snapshot, actor: str, viewer: Viewer) -> dict[str, float]:
    """How many squares or hexes from the actor stands each character whose token the viewer can see."""
    if (scene := scene_of(snapshot, actor)) is None:
        return {}
    here = characters_on(snapshot, scene.id)
    seen = () if viewer.gm else tokens_in_view(snapshot, scene.id, viewer)
    return {
        key: scene.lattice.distance(here[actor].at, token.at)
        for key, token in here.items()
        if viewer.gm or token.id in seen
    }


def behind_walls(snapshot: Snapshot, actor: str, others: Collection[str]) -> list[str]:
    """Those to whom the actor has no clear line. All must stand on the actor's scene."""
    if (scene := scene_of(snapshot, actor)) is None or not others:
        return []
    here, walls = characters_on(snapshot, scene.id), barriers(snapshot, scene.id).opaque
    lines = clear(here[actor].at, points([here[key].at for key in others]), walls)
    return [key for key, unbroken in zip(others, lines, strict=True) if not unbroken]


def needs_tokens(snapshot: Snapshot, scene: Scene) -> bool:
    """On open ground, someone with no token is wherever the GM says. Among walls or fog they are out of sight."""
    return scene.fog != Scene.Fog.OFF or bool(len(barriers(snapshot, scene.id).solid))


def out_of_sight(snapshot: Snapshot, actor: str, viewer: Viewer, other: str) -> bool:
    """Whether a map keeps a player's character from aiming at another. Where that one is, the answer does not tell."""
    token, scene = standing(snapshot, other), scene_of(snapshot, actor)
    if scene is None:
        return bool(token and in_play(snapshot) and token.scene != getattr(live_scene(snapshot), "id", ""))
    if token is None:
        return needs_tokens(snapshot, scene)
    return token.id not in tokens_in_view(snapshot, scene.id, viewer)


def _check_aim(snapshot: Snapshot, actor: str, viewer: Viewer, aim: Character, *, rolls: bool) -> None:
    theirs, own = scene_of(snapshot, aim.id), scene_of(snapshot, actor)
    if out_of_sight(snapshot, actor, viewer, aim.id):
        raise Refusal(f"You cannot see {aim.known_as} from here.")
    if own and theirs and rolls and behind_walls(snapshot, actor, [aim.id]):
        raise Refusal(f"A wall is between you and {aim.known_as}.")
    # Staying off the map must not be a way round reach. Someone outside a fight is told to join it instead.
    if theirs and not own and (in_the_fight(snapshot, actor) or not in_the_fight(snapshot, aim.id)):
        name = snapshot.get(Character, actor).known_as
        if party_on(snapshot, theirs.id):
            raise Refusal(f"{name} is not on the map. Press Put me on the map.")
        if needs_tokens(snapshot, theirs):
            raise Refusal(f"{name} is not on the map. Ask the GM to place you.")


def survey(snapshot: Snapshot, action: Action, viewer: Viewer) -> Ground | None:
    """The map measures only if the actor and any target both stand on it."""
    rule, cast = rules_of(snapshot.system).get(action.key), snapshot.of(Character)
    if rule is None or not action.actor or not in_play(snapshot):
        return None
    given = (
        each for value in action.inputs.values() for each in (value if isinstance(value, list) else [value])
    )
    for key in () if action.by_gm else given:
        # The offer refuses someone hidden, in the words that it has for anyone who is not there.
        if isinstance(key, str) and key != action.actor and key in cast and visibility.in_the_open(cast[key]):
            _check_aim(snapshot, action.actor, viewer, cast[key], rolls=rule.rolls)
    scene, target = scene_of(snapshot, action.actor), str(action.inputs.get("target") or "")
    if scene is None or (target and scene_of(snapshot, target) is not scene):
        return None
    if target and not visibility.sees(viewer, cast[target]):
        return None
    spots = (characters_on(snapshot, scene.id)[key].at for key in (action.actor, target or action.actor))
    here, there = (brightness(snapshot, scene.id, spot) for spot in spots)
    ground = field_of(snapshot, scene).ground(action.actor, target or None)
    return ground._replace(light_here=here, light_there=there)
