"""The sheet as it is read."""

from rules.engine import effects
from rules.engine.lines import Term, followed_by, total, working
from rules.engine.sheet_names import Sections, or_else
from rules.engine.sheets import Trait
from rules.systems.amar.attributes import (
    HUMAN_MOVE,
    attribute_terms,
    body_points,
    damage_bonus,
    magick_defence,
    more_body_points,
    more_damage_bonus,
    move,
)
from rules.systems.amar.builder import AmarBuilder, skill_names
from rules.systems.amar.checks import skill_terms
from rules.systems.amar.gear import Armour, Arms
from rules.systems.amar.rolling import hindrances
from rules.systems.amar.sheet import ALCHEMY_LORE, ATTRIBUTES, RITUAL_LORE, AmarState, Person
from rules.systems.amar.spellbook import known_spells, lores_for
from rules.systems.amar.values import combat_values, missile_weapon, shield_of, too_heavy

TYPED = "Set by the GM"


def traits(state: AmarState, who: Person) -> dict[str, list[Trait]]:
    return {
        "Attributes": [_rolled(attribute_terms(who, key), attribute=key) for key in ATTRIBUTES],
        "Combat": _combat(state, who),
        "Skills": [_rolled(skill_terms(state, who, name), skill=name) for name in sorted(who.sheet.skills)],
        "Magick": _magick(state, who),
        "Points": _points(state, who) if who.player else [],
    }


def numbers(state: AmarState, who: Person) -> Sections:
    shown = traits(state, who)
    untrained = {name: total(skill_terms(state, who, name)) for name in skill_names(state.tables)}
    always = {"Armour points": 0, "To every roll but damage": 0}
    return {
        "Attributes": shown["Attributes"],
        "Combat": [*or_else(shown["Combat"], always), Trait("Move", str(move(who)))],
        "Skills": or_else(shown["Skills"], untrained),
    }


def _rolled(terms: list[Term], **inputs: str) -> Trait:
    (label, base, _), *changes = terms
    return Trait(label, str(total(terms)), followed_by(base, changes) if changes else "", "check", inputs)


def _combat(state: AmarState, who: Person) -> list[Trait]:
    sheet = who.sheet
    offence, defence = combat_values(who)
    resistance = magick_defence(who)
    shown = [
        Trait(
            "Body Points",
            f"{who.pools['bp']} / {body_points(who)}",
            followed_by(
                TYPED if sheet.max_bp else f"2 × {sheet.size} Size + {sheet.endurance} Endurance ÷ 5",
                more_body_points(who),
            ),
        ),
        Trait(
            "Offensive Value",
            str(total(offence)),
            working(offence),
            "shoot" if missile_weapon(who) else "attack",
        ),
        Trait("Defensive Value", str(total(defence)), working(defence)),
        Trait(
            "Damage Bonus",
            str(total(damage_bonus(who))),
            followed_by(
                f"({sheet.strength} Strength + {sheet.size} Size) ÷ 5" if sheet.db is None else TYPED,
                more_damage_bonus(who),
            ),
        ),
        Trait(
            "Magick Defence",
            str(total(resistance)),
            followed_by(
                f"{who.pools['ma']} Magical Aptitude + {sheet.endurance} Endurance ÷ 5", resistance[1:]
            ),
        ),
    ]
    if isinstance(who.weapon, Arms) and (heavy := too_heavy(who, who.weapon)):
        shown.append(Trait(who.weapon.name, "Unusable", heavy))
    if who.shield and not shield_of(who):
        shown.append(Trait(who.shield.name, "Unusable", "It needs a free hand, and Strength enough."))
    armour = [Term(who.armour.name, who.armour.points)] if isinstance(who.armour, Armour) else []
    if armour := armour + effects.terms(who, "armour", base=total(armour)):
        shown.append(Trait("Armour points", str(total(armour)), working(armour)))
    if hindered := [term for term in hindrances(state, who) if term.value]:
        shown.append(Trait("To every roll but damage", f"{total(hindered):+}", followed_by("", hindered)))
    if (walk := effects.terms(who, "move", base=HUMAN_MOVE)) or state.options["movement"] == "on":
        shown.append(Trait("Move", f"{move(who)} m", followed_by(f"{HUMAN_MOVE} a round", walk)))
    if sheet.nature:
        shown.append(Trait("Nature", "", sheet.nature))
    if who.status.mending:
        shown.append(Trait("Healing", f"{who.status.mending} a day", "From a potion, until well"))
    return shown


def _magick(state: AmarState, who: Person) -> list[Trait]:
    shown = []
    for spell in known_spells(who) if who.sheet.magical_aptitude else ():
        lores = lores_for(who, spell)
        figures = "; ".join(
            filter(None, (f"{working(lores)}, to exceed {spell.difficulty}", spell.figures()))
        )
        note = f"{figures}. {spell.description}".strip()
        shown.append(Trait(spell.name, str(total(lores)), note, "cast", {"learnt": spell.name}))
    for label, lore, action in (("Rituals", RITUAL_LORE, "ritual"), ("Alchemy", ALCHEMY_LORE, "brew")):
        if value := who.sheet.skill(lore):
            shown.append(Trait(label, str(value), lore, action))
    return shown


def _points(state: AmarState, who: Person) -> list[Trait]:
    budgets = AmarBuilder().assess(who.sheet, state.options).budgets
    return [each.to_spend() for each in budgets if each.spent != each.total or each.label == "Experience"]
