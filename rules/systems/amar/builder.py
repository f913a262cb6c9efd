"""Making a character with points."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from rules.engine.gear import Tables
from rules.engine.lines import counted
from rules.engine.offers import Input
from rules.engine.sheets import (
    Addition,
    Assessment,
    Breach,
    Budget,
    Builder,
    Field,
    Group,
    Newcomer,
    Options,
    Purchase,
)
from rules.systems.amar.gear import UNARMED, Armour, Arms, Weapon
from rules.systems.amar.magick_rows import Spell
from rules.systems.amar.sheet import (
    ALCHEMY_LORE,
    ATTRIBUTES,
    HIGHEST,
    MOST_BODY_POINTS,
    MOST_EXPERIENCE,
    RITUAL_LORE,
    USUAL_SKILLS,
    AmarSheet,
)

GIFT = 10  # what having any Magical Aptitude costs
USUAL_SIZE = 3
PLAYER_SIZES = range(2, 6)
NAMES = ("Aldis", "Brann", "Dagny", "Eivor", "Gorm", "Halla", "Ketil", "Liv", "Orm", "Runa", "Sindre", "Tove")


class Calling(NamedTuple):
    """How much a random character cares for each attribute and skill."""

    attributes: Mapping[str, int]
    weapon: int
    skills: Mapping[str, int]
    spell: int = 0


CALLINGS = (
    Calling({"strength": 6, "endurance": 5, "awareness": 3, "coordination": 3}, 7, {"Dodge": 5, "Riding": 2}),
    Calling(
        {"strength": 4, "endurance": 3, "awareness": 6, "coordination": 5},
        6,
        {"Climbing": 4, "Hide": 3, "Tracking": 4},
    ),
    Calling(
        {"strength": 4, "endurance": 4, "awareness": 5, "coordination": 4},
        5,
        {ALCHEMY_LORE: 6, RITUAL_LORE: 5},
    ),
    Calling(
        {"strength": 3, "endurance": 2, "awareness": 4, "coordination": 3, "magical_aptitude": 6}, 4, {}, 6
    ),
)


def cost(value: int) -> int:
    return value * (value + 1) // 2


def attribute_cost(key: str, value: int) -> int:
    if key == "size":
        return 0
    return cost(value) + (GIFT if key == "magical_aptitude" and value else 0)


def _number(path: tuple[str, ...], label: str) -> Field:
    return Field(path, Input(path[-1], label, "number", 0, least=0, most=HIGHEST))


def _typed_value(key: str, label: str, source: str = "weapon", **bounds: Any) -> Purchase:
    help = f"Blank works it out from the {source}."
    return Purchase.of(Input(key, label, "number", optional=True, gm_only=True, help=help, **bounds))


EXPERIENCE = Input("experience", "Experience", "number", 0, least=0, most=MOST_EXPERIENCE, gm_only=True)
NATURE = Input(
    "nature",
    "Nature",
    "text",
    "",
    gm_only=True,
    longest=400,
    help="Effects that never end, such as undead; move: =30.",
)
SET_BY_THE_GM = Group(
    "Set by the GM",
    (
        Purchase.of(EXPERIENCE),
        _typed_value("ov", "Offensive Value"),
        _typed_value("dv", "Defensive Value"),
        _typed_value("max_bp", "Body Points", "attributes", least=1, most=MOST_BODY_POINTS),
        _typed_value("db", "Damage Bonus", "attributes", least=0),
        Purchase.of(NATURE),
    ),
    "Experience pays for attributes and skills beyond the starting points.",
)


def skill_names(tables: Tables) -> list[str]:
    """The usual skills, and those for each weapon and spell."""
    spells = [row for row in tables["spells"].values() if isinstance(row, Spell)]
    lores = [lore for spell in spells for lore in (*spell.path_lores, spell.lore)]
    return list(dict.fromkeys((*USUAL_SKILLS, *tables["weapons"], *tables["missiles"], *lores)))


class AmarBuilder(Builder[AmarSheet]):
    def blank(self, options: Options) -> AmarSheet:
        return AmarSheet(size=USUAL_SIZE)

    def groups(self, sheet: AmarSheet, options: Options, tables: Tables) -> tuple[Group, ...]:
        attributes = tuple(
            Purchase(
                label,
                (_number((key,), label),),
                "free" if key == "size" else counted(attribute_cost(key, getattr(sheet, key)), "point"),
            )
            for key, label in ATTRIBUTES.items()
        )
        skills = tuple(
            Purchase(
                name, (_number(("skills", name), name),), counted(cost(value), "point"), ("skills", name)
            )
            for name, value in sheet.skills.items()
        )
        suggestions = {name: 1 for name in skill_names(tables) if name.casefold() not in sheet.folded_skills}
        return (
            Group(
                "Attributes",
                attributes,
                f"Each step costs its own number, so 4 costs 10 in all. Any Magical Aptitude costs {GIFT} more. "
                "Size is free, from 2 to 5.",
            ),
            Group(
                "Skills",
                skills,
                "They cost the same way. To fight well, take the skill named like your weapon. A spell needs "
                "its Path Lore and its own, such as Fire Lore and Fireball Lore.",
                Addition("Add a skill", ("skills",), 1, suggestions),
            ),
            SET_BY_THE_GM,
        )

    def assess(self, sheet: AmarSheet, options: Options) -> Assessment:
        attributes = sum(attribute_cost(key, getattr(sheet, key)) for key in ATTRIBUTES)
        skills = sum(map(cost, sheet.skills.values()))
        left, budgets, faults = sheet.experience, [], []
        for label, spent, allowed in (
            ("Attribute points", attributes, options["budget"]),
            ("Skill points", skills, options["skill_budget"]),
        ):
            drawn = min(left, max(spent - allowed, 0))
            left -= drawn
            budgets.append(Budget(label, spent, allowed + drawn))
            if spent > allowed + drawn:
                words = f"{label}: {spent} are spent, and there are only {allowed + drawn}."
                faults.append(Breach(label, words, spent - allowed - drawn))
        if sheet.experience:
            budgets.append(Budget("Experience", sheet.experience - left, sheet.experience))
        if sheet.size not in PLAYER_SIZES:
            beyond = max(sheet.size - PLAYER_SIZES[-1], PLAYER_SIZES[0] - sheet.size)
            rule = "too large" if sheet.size > USUAL_SIZE else "too small"
            faults.append(Breach(rule, "A player character’s Size is from 2 to 5.", beyond))
        return Assessment(tuple(budgets), tuple(faults))

    def random(self, rng: Random, options: Options, tables: Tables) -> Newcomer[AmarSheet]:
        calling = rng.choice(CALLINGS)
        attributes = _spend(rng, calling.attributes, options["budget"])
        usable = [
            row
            for row in (*tables["weapons"].values(), *tables["missiles"].values())
            if isinstance(row, Arms) and row.strength <= attributes.get("strength", 0)
            if not (isinstance(row, Weapon) and row.length == "unarmed")
        ]
        weapons = sorted(
            usable,
            key=lambda row: row.damage + row.offence + (row.defence if isinstance(row, Weapon) else -2),
        )
        weapon = rng.choice(weapons[-4:]).name if weapons else UNARMED
        wanted = {rng.choice(USUAL_SKILLS[:8]): 2, **calling.skills, weapon: calling.weapon}
        spells = [row for row in tables["spells"].values() if isinstance(row, Spell)]
        if spells and attributes.get("magical_aptitude"):
            spell = rng.choice([each for each in spells if each.harms] or spells)
            wanted |= {spell.path_lores[0]: calling.spell, spell.lore: calling.spell}
        skills = _spend(rng, wanted, options["skill_budget"])
        sheet = AmarSheet.model_validate({**attributes, "size": rng.choice((3, 3, 4)), "skills": skills})
        light = [row.name for row in tables["armour"].values() if isinstance(row, Armour) and row.points <= 2]
        gear = [weapon] * (weapon != UNARMED) + rng.sample(light, min(len(light), 1))
        return Newcomer(rng.choice(NAMES), sheet, tuple(gear))


def _spend(rng: Random, wanted: Mapping[str, int], points: int) -> dict[str, int]:
    """Raise values a step at a time, roughly in proportion to `wanted`, until no step can be paid for."""
    keenness = {key: weight * rng.uniform(0.8, 1.2) for key, weight in wanted.items()}
    values = dict.fromkeys(wanted, 0)

    def step(key: str) -> int:
        return attribute_cost(key, values[key] + 1) - attribute_cost(key, values[key])

    while affordable := [key for key in values if step(key) <= points and values[key] < HIGHEST]:
        key = min(affordable, key=lambda each: (values[each] + 1) / keenness[each])
        points -= step(key)
        values[key] += 1
    return {key: value for key, value in values.items() if value}
