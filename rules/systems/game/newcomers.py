"""A random character who spends the budget and can fight."""

from collections.abc import Iterator
from random import Random
from typing import Any

from rules.engine.gear import Tables
from rules.engine.sheets import Newcomer
from rules.systems.game.gear import AbilityRow, Armour, Weapon
from rules.systems.game.sheet import ATTRIBUTES, HIGHEST, Ability, GameSheet, Skill
from rules.systems.game.skills import COMMON

GIVEN_NAMES = ("Arlo", "Bex", "Cass", "Dima", "Esme", "Farid", "Gwen", "Hiro", "Ines", "Jory", "Lux", "Noor")
FAMILY_NAMES = (
    "Achebe",
    "Brandt",
    "Corvo",
    "Dunmore",
    "Ferro",
    "Halloran",
    "Ishii",
    "Marsh",
    "Quill",
    "Voss",
)
HEAVIEST_ARMOUR = 2


def ability_templates(tables: Tables) -> dict[str, Ability]:
    return {
        name: Ability.model_validate(row.model_dump(include=set(Ability.model_fields)))
        for name, row in tables["abilities"].items()
        if isinstance(row, AbilityRow)
    }


def random_newcomer(rng: Random, budget: int, tables: Tables) -> Newcomer[GameSheet]:
    weapons = [row for row in tables["weapons"].values() if isinstance(row, Weapon) and row.name != "Fists"]
    armours = [
        row
        for row in tables["armour"].values()
        if isinstance(row, Armour) and row.protection <= HEAVIEST_ARMOUR
    ]
    weapon = rng.choice(weapons) if weapons else None
    armour = rng.choice(armours) if armours else None
    sheet = _spend(rng, budget, weapon.skill if weapon else "Brawling", ability_templates(tables))
    name = f"{rng.choice(GIVEN_NAMES)} {rng.choice(FAMILY_NAMES)}"
    return Newcomer(name, sheet, tuple(row.name for row in (weapon, armour) if row))


def _spend(rng: Random, budget: int, fighting: str, abilities: dict[str, Ability]) -> GameSheet:
    sheet = GameSheet()

    def buy(**changes: Any) -> bool:
        nonlocal sheet
        dearer = GameSheet.model_validate(dict(sheet) | changes)
        if affordable := dearer.points_spent <= budget:
            sheet = dearer
        return affordable

    buy(skills={fighting: Skill(kind="combat")})
    # About half of the points go on Attributes, since every skill rests on one.
    for attribute in rng.choices(list(ATTRIBUTES), (2, 2, 3), k=budget // 11):
        buy(**{attribute: min(HIGHEST, sheet.score(attribute) + 1)})
    within_will = [name for name, ability in abilities.items() if ability.rating < max(1, sheet.will)]
    if within_will and rng.random() < 0.5:
        name = rng.choice(within_will)
        buy(abilities={name: abilities[name]})
    for kind, count in (("color", 1), ("non_combat", 3)):
        names = [name for name, skill in COMMON.items() if skill.kind == kind and name != fighting]
        for name in rng.sample(names, count):
            buy(skills=sheet.skills | {name: COMMON[name]})
    while any(buy(skills=sheet.skills | raised) for raised in _raises(rng, sheet)):
        pass
    return sheet


def _raises(rng: Random, sheet: GameSheet) -> Iterator[dict[str, Skill]]:
    """Each skill with one more plus, in random order."""
    for name, skill in rng.sample(list(sheet.skills.items()), len(sheet.skills)):
        if skill.plus < HIGHEST:
            yield {name: skill.model_copy(update={"plus": skill.plus + 1})}
