"""The sheet as it is read, and the ticks that its player changes in play."""

from collections.abc import Mapping

from rules.engine.offers import Input, Inputs, Offer, one_of
from rules.engine.sheets import Trait
from rules.systems.freeform.design import Design, Field
from rules.systems.freeform.rolls import DesignedRoll
from rules.systems.freeform.sheet import FreePlay, FreeState, Person, Reader, entered, read_as

ROLLS, SET_ASIDE = "Rolls", "Set aside"


def traits(read: Reader, rolls: Mapping[str, DesignedRoll], person: Person) -> dict[str, list[Trait]]:
    design, known, stored = read.design, read(person), person.sheet.values

    def trait(field: Field) -> Trait:
        if field.kind == "text":
            return Trait(field.label, str(entered(person.sheet, field)) or "—")
        if field.kind == "tick":
            ticked = bool(entered(person.sheet, field))
            inputs = {"field": field.key, "ticked": not ticked}
            return Trait(field.label, "Yes" if ticked else "No", "", "tick", inputs, at_once=True)
        label, value, _ = known[field.name]
        working = design.spelled(field.value) * field.worked_out + label.removeprefix(field.label)
        shown = f"{value:+}".replace("-", "−") if field.signed and isinstance(value, int) else str(value)
        return Trait(field.label, shown, working.strip(), *_roll_for(field, rolls))

    sections = {
        ROLLS: [
            Trait(each.roll.label, "Roll", design.spelled(each.roll.formula), key)
            for key, each in rolls.items()
        ]
    }
    for title, fields in design.sections.items():
        sections[title] = sections.get(title, []) + [trait(each) for each in fields if each.kind != "bar"]
    unread = [
        each
        for each in design.fields
        if each.worked_out or read_as(each.kind, stored.get(each.key, "")) is None
    ]
    kept = [
        Trait(each.label, str(read_as("text", stored[each.key])))
        for each in (*unread, *design.set_aside)
        if each.key in stored
    ]
    return sections | {SET_ASIDE: sections.get(SET_ASIDE, []) + kept}


def _roll_for(field: Field, rolls: Mapping[str, DesignedRoll]) -> tuple[str, Inputs]:
    """The roll that a tap on it opens: its namesake, or else the first that picks from its section."""
    found: list[tuple[str, Inputs]] = [
        (key, {}) for key, each in rolls.items() if each.roll.name == field.name
    ]
    for key, each in sorted(rolls.items(), key=lambda pair: pair[1].roll.aimed):
        found += [(key, {name: field.key}) for name, fields in each.picks.items() if field in fields]
    return found[0] if found else ("", {})


def offer_tick(design: Design, state: FreeState, person: Person) -> Offer | None:
    ticks = [(each.key, each.label) for each in design.fields if each.kind == "tick"]
    inputs = (one_of("field", "Which", ticks), Input("ticked", "Ticked", "flag", True)) if ticks else ()
    return Offer("Tick or untick", inputs) if inputs else None


def tick(design: Design, play: FreePlay, person: Person) -> None:
    key, ticked = play.action.inputs["field"], play.action.inputs["ticked"]
    person.sheet = person.sheet.changed(values=person.sheet.values | {key: ticked})
    label = next(each.label for each in design.fields if each.key == key)
    play.aside(person, person, f": {label} is {'ticked' if ticked else 'unticked'}")
