"""Weapons, armour, conditions and creatures. They serve every design, so each has columns that some leave unread."""

import re
from typing import Any

from pydantic import Field

from rules.engine.chances import dice_odds
from rules.engine.creatures import Creature, Names, bestiary, names_in
from rules.engine.effects.clauses import Vocabulary
from rules.engine.effects.rows import conditions_table
from rules.engine.gear import Row, Table, description_column, price_column, weight_column
from rules.engine.lamps import LIGHTS
from rules.engine.notation import DiceText, parse
from rules.systems.freeform.sheet import FreeSheet

STATES = {"blind": "On a map, sees only the squares around it"}
ANY_DESIGN = Vocabulary(states=STATES, any_number=True)


class Weapon(Row):
    damage: DiceText = Field("1d6", title="Damage", description="Rolls read it as @weapon_damage.")
    bonus: int = Field(0, title="Bonus", ge=-99, le=99, description="@weapon_bonus, to hit.")
    rating: int = Field(1, title="Rating", ge=0, le=99, description="@weapon_rating, for damage in points.")
    price: str = price_column()
    weight: str = weight_column()
    description: str = description_column()

    def summary(self) -> str:
        return f"Damage {self.damage}, rating {self.rating}" + f", bonus {self.bonus:+}" * bool(self.bonus)

    def average_damage(self) -> float:
        return dice_odds(parse(self.damage)).mean


class Armour(Row):
    bonus: int = Field(0, title="Bonus", ge=-99, le=99, description="Rolls read it as @armour_bonus.")
    soak: int = Field(0, title="Soak", ge=0, le=99, description="@armour_soak, to take off damage.")
    price: str = price_column()
    weight: str = weight_column()
    description: str = description_column()

    def summary(self) -> str:
        return f"Bonus {self.bonus:+}, soak {self.soak}"


def values_in(cell: str) -> dict[str, int | str]:
    """From "Strength 14; Hit die d8; Lair: the old mill"."""
    values: dict[str, int | str] = {}
    for part in names_in(cell):
        found = re.fullmatch(r"([^:=]+?) ?[:=] ?(.+)", part) or re.fullmatch(r"(.+?) ([-+]?\d*d?\d\S*)", part)
        if found is None:
            raise ValueError(
                f"“{part[:40]}” needs its value after it, as in Strength 14 or Lair: the old mill."
            )
        values[found[1]] = int(found[2]) if re.fullmatch(r"[-+]?\d{1,9}", found[2]) else found[2]
    return values


class FreeCreature(Creature):
    stats: str = Field(
        "",
        title="Sheet",
        max_length=800,
        description="By each field’s name, such as Strength 14; Hit points 9.",
    )
    weapon: str = Field("", title="Weapon", max_length=80)
    armour: str = Field("", title="Armour", max_length=80)
    items: Names = Field("", title="Carries", max_length=200)
    description: str = description_column()

    def sheet(self) -> FreeSheet:
        return FreeSheet.model_validate({"values": values_in(self.stats)})

    def gear(self) -> dict[str, Any]:
        return {"weapon": self.weapon, "armour": self.armour, "items": names_in(self.items)}

    def summary(self) -> str:
        return ", ".join(filter(None, (self.weapon or "Unarmed", self.armour)))


TABLES = (
    Table("weapons", "Weapons", Weapon, "weapon", bare_hands="Fists", natural=("Bite", "Claws")),
    Table("armour", "Armour", Armour, "armour", natural=("Thick hide",)),
    LIGHTS,
    conditions_table(ANY_DESIGN),
    bestiary(FreeCreature),
)
