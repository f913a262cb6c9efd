"""The sheet as it is read, with the working of each derived value."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine import effects
from rules.engine.lines import Term, followed_by, total
from rules.engine.offers import Inputs
from rules.engine.sheet_names import Sections, or_else
from rules.engine.sheets import Budget, Trait
from rules.systems.bind import experience
from rules.systems.bind.armour import covering, resistance, vitals_margin
from rules.systems.bind.changes import changes
from rules.systems.bind.fighter import (
    BindState,
    Fighter,
    attribute,
    attribute_terms,
    borne_shield,
    burdens,
    level,
    level_terms,
    melee_weapon,
    penalties,
    speed,
    starting_ap,
    steps_per_move,
)
from rules.systems.bind.gear import Missile, Weapon
from rules.systems.bind.knacks import ABILITIES, KNACKS
from rules.systems.bind.melee import melee_terms, stance_of
from rules.systems.bind.pools import BASE_HP, hp_terms, most_fate, most_hp, most_mp
from rules.systems.bind.projectiles import aim_of, projectile
from rules.systems.bind.rolls import aptitude
from rules.systems.bind.sheet import ATTRIBUTES, PEOPLES, SKILLS, SPHERES, Attribute
from rules.systems.bind.spells import castable
from rules.systems.bind.wounds import NO_DICE, blow_of

# The Attribute that the check's form opens with. Any other can be picked there.
USUAL_ATTRIBUTE = {
    **dict.fromkeys(("Combat", "Brawl", "Projectiles", "Larceny", "Stealth"), "dexterity"),
    **dict.fromkeys(("Academics", "Crafts", "Tactics"), "intelligence"),
    **dict.fromkeys(("Deceit", "Performance"), "charisma"),
    "Athletics": "speed",
}


def traits(state: BindState, fighter: Fighter) -> Mapping[str, Sequence[Trait]]:
    sheet = fighter.sheet
    usual = {name.casefold() for name in SKILLS}
    skills = (*SKILLS, *(name for name in sheet.skills if name.casefold() not in usual))
    return {
        "Attributes": [_attribute(fighter, key) for key in ATTRIBUTES],
        "Derived": list(_derived(state, fighter)),
        "Combat": list(_combat(state, fighter)),
        "Skills": [
            _level(fighter, name, "check", {"attribute": USUAL_ATTRIBUTE.get(name, "wits"), "skill": name})
            for name in skills
        ],
        "Knacks": list(_rows(fighter, KNACKS.key)),
        "Abilities": list(_rows(fighter, ABILITIES.key)),
        "Spheres": [_level(fighter, name, "cast", {"spheres": [name]}) for name in sheet.known_spheres],
        "Spells": [
            Trait(
                spell.name,
                f"{spell.level} MP",
                f"{spell.gist} {spell.summary()}".strip(),
                "cast",
                {"spell": spell.name},
            )
            for spell in castable(state, fighter)
        ],
        "Background": list(_background(fighter)),
    }


def numbers(state: BindState, fighter: Fighter) -> Sections:
    shown = traits(state, fighter)
    return {
        "Attributes": shown["Attributes"],
        "Skills": shown["Skills"],
        "Spheres": or_else(shown["Spheres"], {name: level(fighter, name) for name in SPHERES}),
        "Combat": or_else(shown["Combat"], {"Damage Resistance": 0, "Covering": 0}),
        "Derived": [
            Trait("Starting AP", str(starting_ap(fighter))),
            Trait("Steps per move", str(steps_per_move(fighter))),
            _sum("To rolls", penalties(state, fighter)),
        ],
    }


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def _level(fighter: Fighter, name: str, action: str, inputs: Inputs) -> Trait:
    own, *added = terms = level_terms(fighter, name)
    return Trait(name, str(total(terms)), followed_by(own.value, added) if added else "", action, inputs)


def _rows(fighter: Fighter, table: str) -> Iterator[Trait]:
    rows = {name.casefold(): row for name, row in fighter.knows(table).items()}
    for name, subject in getattr(fighter.sheet, table).items():
        row = rows.get(name.casefold())
        yield Trait(name, subject, row.summary() if row else "The GM rules it.")


def _attribute(fighter: Fighter, key: Attribute) -> Trait:
    sheet = fighter.sheet
    terms = [Term(sheet.people, PEOPLES[sheet.people].get(key, 0))]
    if key == "speed":
        terms += (Term(f"for the {name}’s Weight", -cost) for name, cost in burdens(fighter))
    terms += attribute_terms(fighter, key)[1:]
    working = followed_by(_signed(getattr(sheet, key)), terms) if any(term.value for term in terms) else ""
    return Trait(key.capitalize(), _signed(attribute(fighter, key)), working, "check", {"attribute": key})


def _derived(state: BindState, fighter: Fighter) -> Iterator[Trait]:
    sheet, quickness = fighter.sheet, speed(fighter)
    pace = followed_by(3, [Term("Speed", quickness)])
    floor = ", at least 1" * (BASE_HP + total(hp_terms(fighter)) < most_hp(fighter))
    yield Trait("Maximum HP", str(most_hp(fighter)), followed_by(BASE_HP, hp_terms(fighter)) + floor)
    yield Trait(
        "Action Points",
        str(starting_ap(fighter)),
        followed_by(pace, changes(fighter, "ap", base=3 + quickness)),
    )
    strides = changes(fighter, "steps", base=max(1, 3 + quickness))
    yield Trait("Steps per move", str(steps_per_move(fighter)), followed_by(pace, strides))
    if sheet.known_spheres:
        added = effects.terms(fighter, "max mana", base=sheet.mana)
        working = followed_by(f"3 × {len(sheet.known_spheres)} known", added)
        yield Trait("Maximum Mana Points", str(most_mp(fighter)), working)
    if fighter.player:
        added = [
            Term("Charisma", sheet.bonus["charisma"]),
            *effects.terms(fighter, "max fate", base=sheet.fate),
        ]
        working = followed_by(f"{sheet.total_xp} XP ÷ 10, rounded up", added)
        yield Trait("Maximum Fate Points", str(most_fate(fighter)), working)
    if terms := penalties(state, fighter):
        yield _sum(f"{'Bonus' if total(terms) > 0 else 'Penalty'} to rolls", terms)


def _sum(label: str, terms: Sequence[Term], action: str = "") -> Trait:
    return Trait(label, _signed(total(terms)), followed_by("", terms), action)


def _combat(state: BindState, fighter: Fighter) -> Iterator[Trait]:
    if weapon := melee_weapon(fighter):
        yield from _melee(fighter, weapon.name, "attack", weapon)
    if missile := projectile(fighter):
        label = missile.name if isinstance(missile, Missile) else f"Thrown {missile.name}"
        terms = aptitude(fighter, "dexterity", "Projectiles", *aim_of(missile), now=("attacking",))
        yield _sum(f"{label}: Attack", terms, "shoot")
        yield _damage(fighter, label, missile, ("attacking",))
    yield from _melee(fighter, "Fists" if fighter.sheet.unarmed == "1d4" else "Unarmed", "punch", None)
    if shield := borne_shield(fighter):
        yield _sum(f"{shield.name}: Defence", melee_terms(stance_of(fighter, shield, "defending")))
    if layers := resistance(fighter):
        working = followed_by("", layers) if len(layers) > 1 else layers[0].label
        yield Trait("Damage Resistance", str(total(layers)), working)
    if (margin := vitals_margin(state, fighter)) is not None:
        yield Trait("Covering", str(covering(fighter)), f"Losing by {margin} or more is a Vitals Shot")


def _melee(fighter: Fighter, label: str, action: str, weapon: Weapon | None) -> Iterator[Trait]:
    stance = stance_of(fighter, weapon, "attacking")
    yield _sum(f"{label}: Attack", melee_terms(stance), action)
    yield _damage(fighter, label, weapon, stance.now)


def _damage(fighter: Fighter, label: str, weapon: Weapon | Missile | None, now: Sequence[str]) -> Trait:
    blow = blow_of(fighter, weapon, now)
    terms = [*blow.terms, *changes(fighter, "damage dealt", base=total(blow.terms), now=now)]
    if blow.dice is NO_DICE:
        return Trait(f"{label}: Damage", str(total(terms)), followed_by("", terms))
    bonus = total(terms)
    return Trait(
        f"{label}: Damage", f"{blow.dice}{_signed(bonus) if bonus else ''}", followed_by(blow.dice, terms)
    )


def _background(fighter: Fighter) -> Iterator[Trait]:
    sheet = fighter.sheet
    if sheet.people:
        yield Trait("People", sheet.people.capitalize())
    if fighter.player:
        yield Budget("XP", experience.spent(sheet), sheet.total_xp).to_spend()
