"""What a design may say, and what sheets make of a design that has changed."""

import pytest

from rules.engine.creation import Written, embody
from rules.engine.odds import odds
from rules.engine.offers import Action
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit
from rules.engine.state import State
from rules.systems.freeform import SYSTEM
from rules.systems.freeform.design import STARTS, Design


def field(label, kind="number", value="", **more):
    return {"label": label, "section": "Stats", "kind": kind, "value": value, **more}


def made(system, key="ada", **values):
    return embody(system, system.shipped, Written(name=key, sheet={"values": values}), key)


def shown(system, character):
    sections = system.traits(State({}, {}), character)
    return {each.label: each.value for listed in sections.values() for each in listed}


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        (
            {
                "fields": [
                    field("A", "formula", "@b + 1"),
                    field("B", "formula", "@c"),
                    field("C", "formula", "@a"),
                ]
            },
            "That goes in a circle: A needs B needs C needs A.",
        ),
        ({"fields": [field("Luck", "bar", "@luck + 1")]}, "That goes in a circle: Luck needs Luck."),
        (
            {"fields": [field("Strength")], "rolls": [{"label": "Lift", "formula": "1d20 + @strenght"}]},
            "Lift: The sheet has no @strenght. Did you mean @strength",
        ),
        (
            {"fields": [field("A", "formula", "1d6")]},
            "A: “1d6” has dice, and a steady number is needed there.",
        ),
        (
            {"fields": [field("A", "formula", "__import__('os')")]},
            "A: Expected dice such as 2d6, or a number",
        ),
        ({"fields": [field("Job", "text"), field("A", "formula", "@job")]}, "A: Job is text"),
        ({"fields": [field("A", "formula", "@target.a")]}, "A: The sheet has no @target.a."),
        ({"fields": [field("A", value="ten")]}, "A: It must start as a whole number"),
        ({"fields": [field("Luck"), field("luck!")]}, "The sheet already has @luck."),
        ({"fields": [field("Luck", "bar"), field("Luck max")]}, "The sheet already has @luck_max."),
        ({"fields": [field("Difficulty")]}, "Rolls already have @difficulty."),
        ({"fields": [field("?!")]}, "The design: Fields 0 label"),
        ({"rolls": [{"label": "A", "formula": "1d20 >= 10"}]}, "A: Leave out the comparison"),
        ({"rolls": [{"label": "A", "formula": "9999d9999"}]}, "A: A roll can have at most 1,000 dice."),
        (
            {"rolls": [{"label": "A", "formula": "1d6", "changes": "off self", "bar": "hp"}]},
            "A: The sheet has no bar @hp.",
        ),
        ({"rolls": [{"label": "A", "formula": "@result"}]}, "A: The sheet has no @result."),
        ({"initiative": "1d20 + @speed"}, "Turn order: The sheet has no @speed."),
    ],
)
def test_a_design_that_cannot_be_played_is_refused_with_the_place(design, reason):
    with pytest.raises(Refusal) as refused:
        SYSTEM.designed(design)

    assert refused.value.reason.startswith(reason)


def test_a_long_chain_of_worked_out_values_is_read_in_any_order():
    chain = [field(f"Step {n}", "formula", f"@step_{n - 1} + 1") for n in range(199, 0, -1)]
    system = SYSTEM.designed({"fields": [*chain, field("Step 0")]})

    assert shown(system, made(system, step_0=5))["Step 199"] == "204"


def test_a_sheet_is_drawn_though_it_divides_by_zero_or_overflows():
    fields = [field("A"), field("Share", "formula", "10 / @a"), field("Vast", "formula", "9999 * 9999")]
    system = SYSTEM.designed({"fields": fields})

    assert shown(system, made(system)) == {"A": "0", "Share": "0", "Vast": "9999"}


@pytest.mark.parametrize(
    ("entered", "kind", "reads"),
    [
        (14, "text", "14"),
        ("14", "number", "14"),
        (3, "dice", "3"),
        (True, "number", "1"),
        ("d8", "dice", "1d8"),
    ],
)
def test_a_value_is_read_as_whatever_kind_its_field_has_become(entered, kind, reads):
    system = SYSTEM.designed({"fields": [field("A", kind)]})

    assert shown(system, made(system, a=entered))["A"] == reads


def test_a_value_that_no_field_can_read_is_shown_as_set_aside():
    before = SYSTEM.designed({"fields": [field("Job", "text"), field("Luck")]})
    ada = made(before, job="Smith", luck=7)
    after = SYSTEM.designed(Design(fields=[field("Job")]).following(before.design).model_dump())

    aside = after.traits(State({}, {}), ada)["Set aside"]

    assert [(each.label, each.value) for each in aside] == [("Job", "Smith"), ("Luck", "7")]


def test_a_new_field_does_not_take_the_values_of_one_that_once_had_its_name():
    renamed = Design(fields=[field("Might", key="strength")])
    both = Design(fields=[*renamed.fields, field("Strength", value="1")]).following(renamed)
    system, ada = SYSTEM.designed(both.model_dump()), made(SYSTEM, strength=4)

    assert shown(system, ada) == {"Might": "4", "Strength": "1"}
    assert system.names(State({}, {}), ada)["strength"].value == 1


def test_the_odds_of_a_pool_are_exact():
    system = SYSTEM.designed("pool")
    state = State({"ada": made(system, might=3, brawl=2)}, system.read_options({}))

    found = odds(system, state, admit(system, state, Action("check", "ada")))

    assert found.results["check.failure"] == pytest.approx((5 / 6) ** 5)
    assert found.results["check.great_success"] == pytest.approx((10 * 25 + 5 * 5 + 1) / 6**5)


@pytest.mark.parametrize("start", STARTS)
def test_every_shipped_creature_can_make_every_roll_of_a_starting_design(start):
    system = SYSTEM.designed(start)
    for creature in system.shipped["creatures"].values():
        pair = {key: embody(system, system.shipped, creature.written(), key) for key in "ab"}
        state = State(pair, system.read_options({}))
        for key, each in system.rolls.items():
            found = odds(
                system,
                state,
                admit(system, state, Action(key, "a", {"target": "b"} if each.roll.aimed else {})),
            )
            assert sum((found.results or found.totals).values()) == pytest.approx(1)


def test_a_bars_maximum_rests_on_a_chain_of_formulas_and_other_bars():
    fields = [
        field("Vigour", "bar", "@grit + @nerve_max"),
        field("Grit", "formula", "@might * 2"),
        field("Nerve", "bar", "@wits + 1"),
        *(field(label, value=value) for label, value in (("Might", "3"), ("Wits", "4"), ("Luck", "9"))),
    ]
    system = SYSTEM.designed({"fields": fields})

    assert {each.label: each.most for each in system.pools(made(system))} == {"Vigour": 11, "Nerve": 5}
