"""The sheet as it is read."""

from rules.engine.notation.names import name_of
from rules.engine.sheet_names import Sections
from rules.engine.sheets import Trait
from rules.engine.system import Health
from rules.systems.ame.builder import AmeBuilder
from rules.systems.ame.gear import Armour, Weapon
from rules.systems.ame.sheet import ATTRIBUTES, AmeState, Person, attribute_die, critical, desperate, lost


def health(person: Person) -> Health:
    if desperate(person):
        return Health("desperate")
    if critical(person):
        return Health(person.status.helped or "critical", down=True)
    if any(lost(person, key) >= person.pools[key] for key in ATTRIBUTES):
        return Health("badly harmed")
    return Health("harmed" if any(lost(person, key) for key in ATTRIBUTES) else "unhurt")


def traits(state: AmeState, person: Person) -> dict[str, list[Trait]]:
    sheet, weapon, armour = person.sheet, person.armed_with(Weapon), person.armour
    (steps,) = AmeBuilder().assess(sheet, state.options).budgets
    career = Trait(
        sheet.career or "Career", f"d{sheet.career_die}", "Rolled when it applies", "check", {"career": True}
    )
    return {
        "Attributes": [_attribute(state, person, key) for key in ATTRIBUTES],
        "Career": [career],
        "Experience": [steps.to_spend()] * person.player,
        "Combat": [
            Trait("Harm", str(weapon.harm), weapon.name, "attack"),
            Trait("Armour", str(armour.rating), armour.name)
            if isinstance(armour, Armour)
            else Trait("Armour", "0"),
        ],
    }


def numbers(state: AmeState, person: Person) -> Sections:
    """The Career goes by that word, as well as by its own name."""
    shown = traits(state, person)
    (career,) = shown["Career"]
    careers = {name_of(career.label): career, "career": career._replace(label="Career")}
    return {"Attributes": shown["Attributes"], "Career": list(careers.values()), "Combat": shown["Combat"]}


def _attribute(state: AmeState, person: Person, key: str) -> Trait:
    sides, full = attribute_die(state, person, key), person.sheet.full(key)
    working = f"{person.pools[key]} of {full} points" + (f", down from a d{full}" if sides < full else "")
    return Trait(ATTRIBUTES[key], f"d{sides}", working, "check", {"attribute": key})
