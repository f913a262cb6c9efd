"""The scene's name over the map, and the GM's dialogs for scenes and tokens."""

from typing import NamedTuple

from characters.cast import cast
from characters.emblems.choosing import choices
from characters.emblems.faces import prop_face
from characters.models import Character
from encounters.maps import limits
from encounters.maps.layout import stage_of
from encounters.maps.models import Scene, Stairs, Token
from encounters.maps.placing import Ids
from encounters.maps.whereabouts import (
    WHERE,
    characters_on,
    elsewhere,
    in_play,
    open_scene,
    party_on,
    played,
    who_is_on,
)
from encounters.state import PLAY, holder_id
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, missing
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, dialog, draw, draw_once, panel
from tabletop.table.backdrops import Hanging


class Listed(NamedTuple):
    id: str
    name: str
    named: bool
    columns: int
    rows: int
    grid: bool
    hexes: str
    scale: float
    lighting: str
    shared_sight: bool
    across: float  # how many squares or hexes wide its picture is; 0 with no picture
    live: bool  # the table was brought to it
    in_play: bool
    party: str  # the names of those of them who are on it

    @classmethod
    def of(cls, snapshot: Snapshot, scene: Scene) -> "Listed":
        settings = {name: getattr(scene, name) for name in cls._fields if hasattr(scene, name)}
        return cls(
            **settings,
            across=scene.lattice.count_across(scene.picture["width"]) if scene.picture else 0,
            live=scene.id == stage_of(snapshot).live,
            in_play=scene.id in in_play(snapshot),
            party=", ".join(
                snapshot.get(Character, key).name
                for key in who_is_on(snapshot, scene.id)
                if key in played(snapshot)
            ),
        )


@panel("scene_bar", *WHERE, *PLAY)
def scene_bar(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    scene = open_scene(snapshot, viewer, focus.actor or holder_id(snapshot))
    if not viewer.gm:
        return draw_once(
            "encounters/maps/scene_name.html", name=scene and (scene.name if scene.named else "")
        )
    stage, playing = stage_of(snapshot), in_play(snapshot)
    return draw_once(
        "encounters/maps/scene_bar.html",
        scene=scene and Listed.of(snapshot, scene),
        others=tuple(
            Listed.of(snapshot, snapshot.get(Scene, key)) for key in playing if not scene or key != scene.id
        ),
        watched=stage.watched if stage.watched in playing else stage.live,
        spectators=any(seat.is_spectator for seat in snapshot.of(Seat).values()),
    )


@dialog("scenes", gm=True)
def scenes(view: View) -> str:
    return draw_once(
        "encounters/maps/scenes.html",
        campaign=view.snapshot.campaign.id,
        scenes=tuple(Listed.of(view.snapshot, each) for each in view.snapshot.of(Scene).values()),
        backdrop=Hanging.of(view.snapshot),
        megabytes=limits.LARGEST_FILE // limits.MEGABYTE,
        megapixels=limits.MOST_PIXELS // 1_000_000,
        longest=limits.LONGEST_SIDE,
    )


@dialog("scene_settings", gm=True)
def scene_settings(view: View, scene: Id) -> str:
    snapshot = view.snapshot
    return draw_once(
        "encounters/maps/scene_settings.html",
        campaign=snapshot.campaign.id,
        scene=Listed.of(snapshot, snapshot.get(Scene, scene)),
        unit=snapshot.system.unit,
        grids=tuple(Scene.Hexes.choices),
        longest=limits.LONGEST_SIDE,
    )


@dialog("add_tokens", gm=True)
def add_tokens(view: View, scene: Id) -> str:
    standing = characters_on(view.snapshot, view.snapshot.get(Scene, scene).id)
    # The party is wanted on a scene that is being prepared, though it stands on another until then.
    away = elsewhere(view.snapshot, scene) - (
        set() if scene in in_play(view.snapshot) else played(view.snapshot)
    )
    absent = tuple(each for key, each in cast(view.snapshot, view.viewer).items() if key not in standing)
    return draw_once(
        "encounters/maps/tokens.html",
        scene=scene,
        absent=absent,
        elsewhere=frozenset(away),
    )


@dialog("token_settings", gm=True)
def token_settings(view: View, tokens: Ids) -> str:
    chosen = [view.snapshot.get(Token, key) for key in tokens]
    if not chosen:
        raise missing(Token)
    behind = {each.id: view.snapshot.get(Character, each.character) for each in chosen if each.character}
    hidden = {
        each.id: behind.get(each.id, each).hidden
        for each in chosen
        if not (each.id in behind and behind[each.id].player)
    }
    only = chosen[0] if len(chosen) == 1 else None
    return draw(
        "encounters/maps/token_settings.html",
        title=str(behind.get(only.id, only)) if only else f"{len(chosen)} tokens",
        label=only and only.label,
        character=only and only.character,
        campaign=view.snapshot.campaign.id,
        props=[each.id for each in chosen if not each.character][: limits.LARGEST_GROUP],
        pictured=[each.id for each in chosen if each.picture],
        tokens=tokens,
        sizes=list({each.size for each in chosen}),
        hidden=[key for key, is_hidden in hidden.items() if is_hidden],
        shown=[key for key, is_hidden in hidden.items() if not is_hidden],
    )


@dialog("token_emblem", gm=True)
def token_emblem(view: View, tokens: Ids) -> str:
    """For props, or for several tokens at once."""
    chosen = [view.snapshot.get(Token, key) for key in tokens[: limits.LARGEST_GROUP]]
    if not chosen:
        raise missing(Token)
    props = [each for each in chosen if not each.character]
    return draw(
        "encounters/maps/token_emblem.html",
        title=f"{len(chosen)} tokens" if chosen[1:] else str(chosen[0]),
        campaign=view.snapshot.campaign.id,
        tokens=[each.id for each in chosen],
        props=[each.id for each in props],
        face=props and prop_face(props[0].label, props[0].emblem),
        picture=max((each.picture for each in props), default=""),
        chosen=any(each.emblem for each in props),
        choices=choices(things_first=bool(props)),
    )


@dialog("stairs", gm=True)
def stairs(view: View, stairs: Id, tokens: Ids | None = None) -> str:
    """`tokens` are those that the GM has selected."""
    snapshot, end = view.snapshot, view.snapshot.get(Stairs, stairs)
    there = snapshot.get(Scene, snapshot.get(Stairs, end.twin).scene)
    return draw(
        "encounters/maps/stairs.html",
        stairs=stairs,
        label=end.label,
        hidden=end.hidden,
        there=there.id,
        there_name=there.name,
        selected=tokens,
        party=[token.id for token in party_on(snapshot, end.scene).values()],
    )


@dialog("new_stairs", gm=True)
def new_stairs(view: View, scene: Id) -> str:
    scenes = tuple((key, each.name) for key, each in view.snapshot.of(Scene).items())
    return draw_once("encounters/maps/new_stairs.html", scene=scene, scenes=scenes)
