import pytest
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from encounters.roll_requests.models import RollRequest
from tests.support.table import Table, text_of


def design(table):
    return table.snapshot.system.design


def layout(table):
    return {title: [each.label for each in fields] for title, fields in design(table).sections.items()}


def sheet(table):
    table.owner.looks_at(sheet=table.ada)
    return table.owner.reads("sheet")


def health(table):
    return table.figure(table.ada).pools["health"]


def test_several_fields_are_added_at_once_and_reach_an_open_sheet(table):
    table.owner.looks_at(sheet=table.ada)

    table.gm.does("add_fields", labels="Ride, Sleight of Hand,, ", section="skills", value="2")

    assert layout(table)["Skills"][-2:] == ["Ride", "Sleight of Hand"]
    assert "Sleight of Hand 2" in table.owner.reads("sheet")
    assert "@sleight_of_hand" in text_of(table.gm.opens("design"))


@pytest.mark.parametrize(
    ("command", "fields", "reason"),
    [
        ("add_fields", {"labels": " , "}, "Type a name"),
        ("add_fields", {"labels": "Ride, might"}, "already has @might"),
        ("add_fields", {"labels": "Ride, ?"}, "Name: It needs a letter or a digit."),
        ("add_fields", {"labels": "Skills"}, "take away @skills, which is read by the roll Check."),
        ("add_fields", {"labels": "Load", "kind": "formula", "value": "@mihgt"}, "Did you mean @might"),
        ("edit_field", {"field": "might", "kind": "formula", "value": "@health_max"}, "goes in a circle"),
        ("edit_field", {"field": "might", "kind": "text"}, "Might is text"),
        ("edit_field", {"field": "health", "kind": "formula"}, "Attack: The sheet has no bar @health."),
        ("remove_field", {"field": "might"}, "read by Health, the roll Attack. Change those first."),
        ("remove_field", {"field": "health"}, "read by the roll Attack, the roll Shoot."),
        ("remove_field", {"field": "gone"}, "not here any more"),
        ("remove_section", {"section": "Skills"}, "read by the roll Attack."),
        ("rename_section", {"section": "Skills", "title": "about"}, "already a section"),
        ("rename_section", {"section": "Skills", "title": "Might"}, "take away @skills"),
        ("design_roll", {"label": "attack", "formula": "1d6"}, "already a roll"),
        ("design_roll", {"label": "Try", "formula": "d6", "bands": [{"at": "4"}]}, "Results, number 1: Name"),
        ("design_roll", {"label": "Try", "formula": "d6", "roll": "gone"}, "not here any more"),
        ("configure_design", {"money": "gold pieces"}, "Money: It must be one word"),
        ("configure_design", {"initiative": "d6 + @hart"}, "Turn order: The sheet has no @hart."),
        ("configure_design", {"initiative": "2d6", "drawn": True}, "write one die"),
        (
            "design_roll",
            {"label": "Try", "formula": "d6", "push": True, "push_costs": "might"},
            "no bar @might",
        ),
        ("restart_design", {"start": "d12"}, "no starting design"),
    ],
)
def test_a_fault_is_refused_with_its_place(table, command, fields, reason):
    before = design(table)

    assert reason in table.gm.sends(command, **fields).reason
    assert design(table) == before


def test_formulas_follow_a_renamed_field_or_section(table):
    table.gm.does("configure_design", initiative="d6 + @Health")
    bands = [{"label": "Won", "at": "@target.health_max", "amount": "@target.health"}]
    formula = "(@skills)d6[@health] + @health_max"
    table.gm.does("design_roll", label="Duel", formula=formula, bands=bands, changes="off self", bar="health")

    table.gm.does("edit_field", field="health", label="Life blood")
    table.gm.does("edit_field", field="might", label="Brawn")
    table.gm.does("rename_section", section="Skills", title="Arts")

    duel = design(table).rolls[-1]
    assert (duel.formula, duel.bar) == ("(@arts)d6[@health] + @life_blood_max", "life_blood")
    assert (duel.bands[0].at, duel.bands[0].amount) == ("@target.life_blood_max", "@target.life_blood")
    assert design(table).initiative == "d6 + @life_blood"
    assert design(table).named["life_blood"].value == "@brawn + 2"
    assert "Brawn 4" in sheet(table)


@pytest.mark.parametrize(
    ("command", "fields"),
    [("restore_field", {"field": "sway"}), ("add_fields", {"labels": "sway"}), ("undo", {})],
)
def test_a_removed_field_comes_back_with_its_values(table, command, fields):
    table.gm.does("remove_field", field="sway")
    assert "Put back Sway" in text_of(table.gm.opens("design"))

    table.gm.does(command, **fields)

    assert table.snapshot.system.read(table.figure(table.ada))["sway"].value == 2


def test_no_change_to_the_design_touches_what_was_entered(table):
    entered = table.snapshot.of(Character)[table.ada].sheet

    table.gm.does("edit_field", field="calling", kind="number")
    table.gm.does("remove_section", section="About")
    for start in ("empty", "percentile", "pool"):
        table.gm.does("restart_design", start=start)

    assert table.snapshot.of(Character)[table.ada].sheet == entered
    assert "Calling Smith" in sheet(table)
    assert "Might 4" in sheet(table)


@pytest.mark.parametrize(("start", "lowered", "raised"), [(6, 4, 9), (5, 4, 5)])
def test_a_full_bar_stays_full_and_any_other_keeps_its_value(table, start, lowered, raised):
    assert table.gm.acts("set_pool", table.ada, pool="health", value=start).reason is None

    table.gm.does("edit_field", field="health", value="@might")
    assert health(table) == lowered
    table.gm.does("edit_field", field="health", value="@might + 5")
    assert health(table) == raised
    table.gm.does("undo")
    table.gm.does("undo")
    assert health(table) == start


def test_a_bar_that_play_has_filled_does_not_follow_its_maximum(table):
    table.gm.does("edit_field", field="strain", value="@might")
    assert table.gm.acts("set_pool", table.ada, pool="strain", value=4).reason is None

    table.gm.does("edit_field", field="strain", value="@might + 5")

    assert table.figure(table.ada).pools["strain"] == 4


def test_the_design_waits_for_an_open_question(table, dice):
    dice(3, 3, 3, 3)
    table.owner.acts("check", table.ada, attributes="might", skills="-")

    assert "question is still open" in table.gm.sends("add_fields", labels="Ride").reason
    table.owner.answers("no")
    assert table.gm.sends("add_fields", labels="Ride").reason is None


def test_fields_sections_and_rolls_move(table):
    table.gm.does("move_field", field="quickness", way="up")
    table.gm.does("move_field", field="quickness", way="up")
    table.gm.does("edit_field", field="heart", section="About")
    table.gm.does("move_section", section="Attributes", way="down")
    table.gm.does("copy_designed_roll", roll="attack")
    table.gm.does("move_designed_roll", roll="check", way="up")
    table.gm.does("remove_designed_roll", roll="attack")

    assert list(layout(table)) == ["Skills", "Attributes", "Condition", "About"]
    assert layout(table)["Attributes"] == ["Quickness", "Might", "Cunning"]
    assert layout(table)["About"] == ["Calling", "Heart"]
    assert [each.label for each in design(table).rolls] == ["Attack 2", "Check", "Shoot"]


def test_a_roll_is_played_as_its_form_sent_it(table, dice):
    rows = {"0": {"label": "Hit", "at": "10"}, "1": {"label": "", "at": ""}, "2": {"label": "Miss", "at": ""}}
    table.gm.does("design_roll", label="Dare", formula="2d6 + @might", bands=rows, stays=None, bar="health")
    dice(3, 3)

    table.owner.acts("dare", table.ada)

    assert "Hit" in table.owner.log[-1]


def test_the_designer_offers_to_undo_only_its_own_changes(table):
    table.gm.does("add_fields", labels="Ride")
    assert "Undo: Changing the design: adding Ride" in table.gm.opens("design")

    table.gm.does("add_item", character=table.ada, name="Rope")
    assert "Undo:" not in table.gm.opens("design")


def test_names_in_a_design_stay_text(table):
    markup = """a'"><x-y z=1>"""
    table.gm.does("add_fields", labels=markup, section=markup, kind="text", value=markup)
    table.gm.does("design_roll", label=markup, formula="d6", bands=[{"label": markup}])
    table.gm.does("configure_design", name=markup)
    name = design(table).rolls[-1].name
    views = [{}, {"field": name}, {"section": markup}, {"tab": "rolls"}, {"tab": "rolls", "roll": name}]

    for fields in (*views, {"tab": "settings"}, {"tab": "start"}):
        page = table.gm.opens("design", **fields)
        assert "x-y" in page
        assert LexborHTMLParser(page).css("x-y, [z]") == []


def test_only_a_gm_of_a_system_that_takes_a_design_is_offered_one(db):
    freeform, bind = Table("freeform"), Table("bind")

    for person, offered in ((freeform.gm, True), (freeform.owner, False), (bind.gm, False)):
        assert ("Design the sheet" in person.opens("menu")) == offered
        assert ("Design the sheet" in person.reads("company")) == offered
    for command, fields in (("add_fields", {"labels": "Luck"}), ("restart_design", {})):
        assert bind.gm.sends(command, **fields).reason == "BIND has its own sheet, and takes no design."


def test_a_fight_and_a_request_outlast_the_design_that_they_began_with(table):
    table.add("Brigand")
    table.gm.does("ask_for_roll", action="check", inputs={"attributes": "might", "skills": "sway"})
    table.gm.does("act", action="join_fight")
    (request,) = table.snapshot.of(RollRequest)

    for start in ("d20", "empty"):
        table.gm.does("restart_design", start=start)
        table.owner.reload()

        assert "Brigand" in table.owner.reads("tracker")
        assert table.owner.sends("roll_as_asked", request=request, character=table.ada).reason
    table.gm.does("close_request", request=request)


def test_effects_follow_a_roll_and_a_field_through_every_rename(table, dice):
    table.gm.does("design_roll", label="Try", formula="1d6 + @sway")
    table.gm.does("edit_field", field="sway", label="Charm")
    blessing = {"name": "Blessed", "effects": "try: +10; charm: +100"}
    table.gm.does("act", action="add_condition", actor=table.ada, inputs=blessing)
    table.gm.does("edit_field", field="sway", label="Allure")
    for was, now in (("try", "Dare"), ("dare", "Risk")):
        table.gm.does("design_roll", roll=was, label=now, formula="1d6 + @allure")
    dice(1, 1)

    table.owner.does("act", action="risk", actor=table.ada)
    assert "= 113" in table.owner.log[-1]

    table.gm.does("design_roll", label="Try", formula="1d6")
    table.owner.does("act", action="risk", actor=table.ada)
    assert "= 103" in table.owner.log[-1]


def test_the_bar_that_a_push_costs_is_followed_and_kept(table):
    table.gm.does("design_roll", label="Try", formula="1d6", push=True, push_costs="strain")
    table.gm.does("edit_field", field="strain", label="Stress")

    assert "Can be pushed, for 1 Stress" in text_of(table.gm.opens("design", tab="rolls"))
    assert "read by the roll Try" in table.gm.sends("remove_field", field="strain").reason


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("(@might)d6cs>=6[base] + 2d6cs>=6[gear]", "(Might)d6 base + 2d6 gear, counting dice of 6 or more"),
        ("(@might)d6cs>=6 + 2d6cs>=5", "(Might)d6cs>=6 + 2d6cs>=5"),
        ("(@might)d6cs>=6 + 1d4", "(Might)d6cs>=6 + 1d4"),
    ],
)
def test_pools_that_count_alike_are_put_in_words(table, formula, words):
    assert design(table).spelled(formula) == words
