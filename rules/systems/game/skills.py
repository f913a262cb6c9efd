"""The level at which a character rolls a skill, whether or not they own it."""

from rules.engine.lines import Term
from rules.systems.game.gear import Attribute, Kind
from rules.systems.game.sheet import ATTRIBUTES, GameSheet, Skill

NEAR = {"related": -2, "familiar": -4, "unfamiliar": -6}

_SUGGESTED: dict[tuple[Kind, Attribute], tuple[str, ...]] = {
    ("combat", "dexterity"): (
        "Archery",
        "Brawling",
        "Firearms",
        "Knife Fighting",
        "Laser Gun",
        "Polearms",
        "Swordsmanship",
    ),
    ("non_combat", "dexterity"): ("Acrobatics", "Lockpicking", "Piloting", "Stealth"),
    ("non_combat", "strength"): ("Climbing", "Intimidation", "Running", "Swimming"),
    ("non_combat", "will"): ("Engineering", "Medicine", "Perception", "Persuasion", "Science"),
    ("color", "will"): ("Cooking", "Opera", "Tall Tales"),
    ("color", "dexterity"): ("Card Tricks", "Knitting"),
}
# The text has no list of skills. These save typing, and any other name will do.
COMMON = {
    name: Skill(kind=kind, attribute=attribute)
    for (kind, attribute), names in _SUGGESTED.items()
    for name in names
}


def common(name: str) -> Skill | None:
    return COMMON.get(name.title())


def is_combat_skill(sheet: GameSheet, name: str) -> bool:
    owned = sheet.owned(name)
    skill = sheet.skills[owned] if owned else common(name)
    return skill is not None and skill.kind == "combat"


def bare(sheet: GameSheet, attribute: Attribute) -> Term:
    return Term(ATTRIBUTES[attribute], sheet.score(attribute))


def nearness(near: str) -> Term:
    return Term(f"{near.title()} skill", NEAR[near])


def trained(sheet: GameSheet, name: str, skill: Skill) -> list[Term]:
    return [bare(sheet, skill.attribute), Term(name, skill.plus)]


def best_combat_level(sheet: GameSheet) -> list[Term]:
    """What a dodge is rolled at. Combat is Familiar to someone who has bought none."""
    if best := sheet.best_combat_skill:
        return trained(sheet, best, sheet.skills[best])
    return [bare(sheet, "dexterity"), nearness("familiar")]


def combat_level(sheet: GameSheet, name: str) -> list[Term]:
    if owned := sheet.owned(name):
        return trained(sheet, owned, sheet.skills[owned])
    terms = best_combat_level(sheet)
    return [*terms, nearness("related")] if sheet.best_combat_skill else terms


def skill_level(sheet: GameSheet, name: str, attribute: Attribute | None, near: str | None) -> list[Term]:
    """`name` may be a skill, an Attribute or blank. A skill that is not owned is Unfamiliar unless `near` says."""
    penalty = [nearness(near)] if near else []
    if owned := sheet.owned(name):
        return [*trained(sheet, owned, sheet.skills[owned]), *penalty]
    named = next((key for key in ATTRIBUTES if key == name.casefold()), None)
    if named or not name:
        return [bare(sheet, named or attribute or "dexterity"), *penalty]
    if not near and is_combat_skill(sheet, name):
        return combat_level(sheet, name)
    usual = common(name) or Skill()
    return [bare(sheet, attribute or usual.attribute), nearness(near or "unfamiliar")]
