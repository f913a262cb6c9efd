"""More of an evening: lights, tracing and fog, looks, and what only one system has."""

from benchmarks.evening import PLAYER, Evening
from characters.models import Character
from encounters.maps.models import Light
from encounters.maps.whereabouts import live_scene


def lights_and_walls(evening: Evening) -> None:
    do, token, scene = evening.do, evening.table.tokens[0], live_scene(evening.snapshot).id
    do("add_light", scene=scene, at=(30, 18))
    do("edit_light", light=evening.newest(Light), radius=6)
    do("remove_light", light=evening.newest(Light))
    (brazier,) = do("add_props", scene=scene, label="Brazier")["tokens"]
    evening.open("token_light", token=token.id)
    evening.open("token_emblem", tokens=[brazier])
    do("light_prop", token=brazier, radius=3)
    do("remove_tokens", tokens=[brazier])
    do("give_light", character=evening.hero, name="Torch")
    do("light_item", character=evening.hero, name="Torch", lit=False)
    do("build_walls", scene=scene, corners=[(26, 15), (29, 15), (29, 18), (26, 18), (26, 15)])
    do("build_door", scene=scene, at=(27.5, 15))
    do("fog_room", scene=scene, revealed=True, at=(27.5, 16.5))
    do("brush_fog", scene=scene, revealed=True, path=[(10, 10), (20, 12), (22, 30)])
    for _ in range(4):
        do("undo")


def foes_and_looks(evening: Evening) -> None:
    do, scene = evening.do, live_scene(evening.snapshot).id
    evening.open("backdrop")
    do("set_backdrop", mood="forest")
    do("set_backdrop")
    evening.open("emblem", character=evening.hero)
    do("set_emblem", PLAYER, character=evening.hero, emblem="bandit")
    do("undo")
    do("keep_creature", creature="Goblin")
    do("delete_character", character=evening.newest(Character))
    ambush = do("prepare_encounter", name="Ambush")["encounter"]
    do("enlist", encounter=ambush, creature="Goblin", count=6)
    do("position", encounter=ambush, scene=scene, near=(30, 16), creature="Goblin")
    do("discard_encounter", encounter=ambush)
    do("start_fight", tokens=[evening.table.tokens[-1].id])
    do("undo")


def wandering(evening: Evening) -> None:
    if evening.snapshot.system.encounter_tables:
        evening.open("import_npcs", "random_encounter")
        evening.do("roll_encounter", terrain="Woods", time="day")


def designing(evening: Evening) -> None:
    """It ends on the design with which it began."""
    if not evening.snapshot.system.first_design():
        return
    do = evening.do
    evening.open("design")
    do("add_fields", labels="Luck, Lore", section="Extras", value="2")
    do("edit_field", field="luck", value="3")
    do("move_field", field="lore", way="up")
    do("remove_field", field="lore")
    do("restore_field", field="lore")
    do("rename_section", section="Extras", title="More")
    do("move_section", section="More", way="up")
    do("design_roll", label="Pray", formula="2d6 + @luck")
    do("move_designed_roll", roll="pray", way="up")
    do("copy_designed_roll", roll="check")
    do("remove_designed_roll", roll="pray")
    do("remove_section", section="More")
    do("configure_design", difficulty=11)
    do("restart_design", start="d20")


IN_EACH_SYSTEM = (wandering, designing)
IN_ANY_SYSTEM = (lights_and_walls, foes_and_looks)
