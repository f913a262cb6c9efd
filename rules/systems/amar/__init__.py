"""Amar, by Geir Isene and Bent Brakas."""

from collections.abc import Iterable
from typing import Any

from rules.engine.creatures import bestiary
from rules.engine.encounter_rules import ERRAND, FREE_ERRAND, run_errand
from rules.engine.gear import Renamed, Tables
from rules.engine.lines import total
from rules.engine.money import Coin
from rules.engine.npc_files import NpcReader
from rules.engine.offers import one_of
from rules.engine.overruling import party_award
from rules.engine.sheets import budget_option
from rules.engine.state import Pool
from rules.engine.system import Rule, System, TableRule, always, in_a_fight
from rules.systems.amar import (
    belongings,
    checks,
    combat,
    damage,
    downtime,
    mishaps,
    movement,
    recipes,
    spells,
    turns,
)
from rules.systems.amar.attributes import (
    body_points,
    damage_bonus,
    health,
    helpless,
    is_dead,
    is_down,
    magick_defence,
    most_aptitude,
)
from rules.systems.amar.builder import AmarBuilder
from rules.systems.amar.creatures import AmarCreature
from rules.systems.amar.encounter_tables import ENCOUNTER_TABLES, ENCOUNTERS
from rules.systems.amar.first_recipes import REWORDED
from rules.systems.amar.gear import TABLES, Arms, Shield, rows_behind
from rules.systems.amar.magick_rows import Spell
from rules.systems.amar.npc_files import read_npcs
from rules.systems.amar.sheet import USUAL_SKILLS, AmarPlay, AmarSheet, AmarState, AmarStatus, Person
from rules.systems.amar.tactics import AmarTactics
from rules.systems.amar.traits import numbers, traits
from rules.systems.amar.values import combat_values, strain_on
from rules.systems.amar.vocabulary import CONDITIONS, VOCABULARY
from rules.systems.amar.written_checks import WRITTEN_CHECKS

OPTIONS = (
    one_of(
        "damage_bonus",
        "Damage Bonus",
        (("defender", "The defender’s is taken off"), ("attacker", "The attacker’s is added")),
        help="The introduction takes the defender’s off the damage; the full book adds the attacker’s.",
    ),
    one_of(
        "wounds",
        "Wound penalties",
        (("off", "Off"), ("on", "On")),
        help="−2 to every roll but damage at half Body Points or less, and −4 at a quarter or less.",
    ),
    one_of(
        "drain",
        "Drained casters",
        (("off", "Off"), ("on", "On")),
        help="−2 to every roll but damage at half Magical Aptitude or less, and −4 at a quarter or less.",
    ),
    one_of(
        "movement",
        "Movement in a fight",
        (("off", "Free"), ("on", "12 m a round")),
        help="By the book, a double move is the most, and any move hinders attack and defence for that round.",
    ),
    one_of(
        "recipes",
        "Ingredients",
        (("trust", "The player confirms them"), ("book", "They must be carried")),
        help="If they must be carried, the further roll that some recipes list is made too.",
    ),
    budget_option("Attribute points", 60, most=999, help="What a new character spends on attributes."),
    budget_option(
        "Skill points", 60, most=999, help="What a new character spends on skills.", key="skill_budget"
    ),
)


def _for_the_able(rules: dict[str, Rule[AmarSheet, AmarStatus]]) -> dict[str, Rule[AmarSheet, AmarStatus]]:
    """Someone helpless can still roll, as to wake, and pass a turn that the GM has given them."""
    return {
        key: rule if rule.gm_only or key in ("check", "pass") else rule.amended(turns.unless_helpless)
        for key, rule in rules.items()
    }


class Amar(System[AmarSheet, AmarStatus]):
    key = "amar"
    name = "Amar"
    accent = "green"
    mood = "forest"
    tagline = "One open die against a Difficulty Rating, with spells, rituals and alchemy."
    sheet = AmarSheet
    reworded = REWORDED
    status = AmarStatus
    tables = (*TABLES, CONDITIONS, bestiary(AmarCreature), ENCOUNTERS)
    options = OPTIONS
    rules = _for_the_able(
        {
            "attack": Rule(combat.offer_attack, combat.attack, rolls=True, needs_reach=True),
            "shoot": Rule(combat.offer_shoot, combat.shoot, rolls=True, needs="a missile weapon in hand"),
            "cast": Rule(
                spells.offer_cast,
                spells.cast,
                rolls=True,
                needs="Magical Aptitude",
                probes=spells.asks_its_kind,
            ),
            "stance": Rule(in_a_fight(combat.offer_stance), combat.take_stance, takes_turn=False),
            "check": Rule(checks.offer_check, checks.check, takes_turn=False, rolls=True),
            "climb": Rule(checks.offer_climb, checks.climb, rolls=True),
            "begin_spell": Rule(spells.offer_begin_spell, turns.begin_spell, takes_turn=False),
            "ritual": Rule(recipes.offer_ritual, recipes.ritual, rolls=True, needs="Ritual Magic Lore"),
            "brew": Rule(recipes.offer_brew, recipes.brew, rolls=True, takes_time=True, needs="Alchemy Lore"),
            "drink": Rule(belongings.offer_drink, belongings.drink, needs_reach=True),
            "use_item": belongings.USE.rule(),
            "wield": belongings.WIELD.rule(),
            "wear": belongings.WEAR.rule(),
            "strap": belongings.STRAP.rule(),
            "stand": Rule(turns.offer_stand, turns.stand),
            ERRAND: Rule(always(FREE_ERRAND), run_errand, spends_turn=False, listed=False),
            "move": Rule(movement.offer_move, movement.go, spends_turn=False, idle=True),
            "mishap": Rule(always(mishaps.OFFER), mishaps.roll_on_a_table, takes_turn=False, gm_only=True),
            "flee": Rule(in_a_fight(always(turns.FLEE)), turns.flee),
            "pass": Rule(in_a_fight(turns.offer_pass), turns.pass_turn, idle=True),
            "award": Rule(downtime.offer_award, downtime.award, takes_turn=False, gm_only=True),
        }
    )
    table_rules = {
        "sleep": TableRule(downtime.offer_sleep, downtime.sleep, takes_time=True),
        "pass_days": TableRule(downtime.offer_days, downtime.pass_days, takes_time=True),
        "award_party": party_award(downtime.award, downtime.POINTS, "The GM awards experience"),
    }
    vocabulary = VOCABULARY
    acts = damage.ACTS
    protection = staticmethod(damage.protection)
    wound = staticmethod(damage.wound)
    dead = staticmethod(is_dead)
    # A hand is not here: one that never changed would let the other seat pick the roll.
    standing = (recipes.HAS_INGREDIENTS,)
    results = {"success": "Success", "failure": "Failure"}
    turns = turns.AmarTurns()
    builder = AmarBuilder()
    tactics = AmarTactics()
    unit = "metres"
    square = 1.0
    coins = (Coin("silver", also=("sp",)),)
    written_checks = WRITTEN_CHECKS
    npc_reader = NpcReader("Amar-Tools", ".npc", read_npcs)
    encounter_tables = ENCOUNTER_TABLES
    health = staticmethod(health)
    down = staticmethod(is_down)
    stride = staticmethod(movement.stride)
    traits = staticmethod(traits)
    numbers = staticmethod(numbers)
    pool_names = {"ma": ("ma", "Magical Aptitude left")}

    def pools(self, character: Person) -> tuple[Pool, ...]:
        return (
            Pool("bp", "Body Points", body_points(character), None, vital=True),
            Pool("ma", "Magical Aptitude", most_aptitude(character)),
        )

    def cautions(self, character: Person) -> list[str]:
        carried = (item.row for item in character.items if isinstance(item.row, Arms | Shield))
        return [*super().cautions(character), *filter(None, (strain_on(character, arms) for arms in carried))]

    def dice_for(self, state: AmarState, actor: Person, action: str) -> str:
        return "an open d6, with each face of its chain" + ", then the defender’s" * (action == "attack")

    def rows_named(self, sheet: AmarSheet) -> Iterable[tuple[str, str]]:
        return [(table, name) for skill in sheet.skills for table, name, _ in rows_behind(skill)]

    def reserved_names(self, tables: Tables) -> Iterable[tuple[str, str]]:
        spells = (row for row in tables["spells"].values() if isinstance(row, Spell))
        skills = {*USUAL_SKILLS, *(lore for spell in spells for lore in spell.path_lores)}
        return [(table, name) for skill in skills for table, name, _ in rows_behind(skill)]

    def rename(self, character: Person, renamed: Renamed) -> None:
        def skill_for(skill: str) -> str:
            names = ((name, renamed(table, name), ending) for table, name, ending in rows_behind(skill))
            return next((new + ending for old, new, ending in names if new != old), skill)

        skills = {skill_for(skill): value for skill, value in character.sheet.skills.items()}
        character.sheet = character.sheet.changed(skills=skills)
        status = character.status
        status.spell = status.spell and renamed("spells", status.spell)
        status.loading = tuple((renamed("missiles", name), rounds) for name, rounds in status.loading)

    def pool_changed(self, play: AmarPlay, character: Person, *, hurt: bool) -> None:
        downtime.stop_mending_if_well(character)
        if is_down(character):
            damage.lose_concentration(play, character)

    def came_under(self, play: AmarPlay, character: Person) -> None:
        if helpless(character):
            damage.lose_concentration(play, character)

    def report(self, state: AmarState, character: Person) -> dict[str, Any]:
        offence, defence = combat_values(character)
        return {
            **character.pools,
            "ov": total(offence),
            "dv": total(defence),
            "damage_bonus": total(damage_bonus(character)),
            "magick_defence": total(magick_defence(character)),
            "stance": character.status.stance,
            "health": health(character).word,
            "experience": character.sheet.experience,
            "effects": [each.name for each in character.effects],
            "items": {item.name: item.quantity for item in character.items},
        }


SYSTEM = Amar()
