import pytest

from encounters.roll_requests.models import RollRequest
from tests.support.designs import redesign
from tests.support.table import Table, text_of

LUCK = {"label": "Luck", "formula": "1d20"}
SAVE = {"label": "Save", "formula": "1d20 + @abilities"}
HARDER = SAVE | {"bands": [{"label": "Saved", "at": "@difficulty"}, {"label": "Lost"}]}


@pytest.fixture
def table(db):
    table = Table("freeform")
    table.hero = table.add("Ada", table.owner)
    redesign(table, rolls=[LUCK, SAVE])
    return table


def ask(table, **fields):
    table.gm.does("ask_for_roll", **fields)
    return {"request": list(table.snapshot.of(RollRequest))[-1], "character": table.hero}


def test_the_gm_chooses_which_roll_to_ask_for(table, dice):
    assert "Which roll Luck Save" in text_of(table.gm.opens("request_form"))
    assert "Agility" not in table.gm.opens("request_form")
    assert "Agility" in table.gm.opens("request_form", action="save")

    asked = ask(table, action="save", inputs={"abilities": "wits"}, reason="The trap")
    assert "The trap: Save (Wits)" in table.owner.reads("requests")
    assert "10.5" in table.gm.asks("asked_odds", **asked)
    dice(17)
    table.owner.does("roll_as_asked", **asked)

    assert "Ada rolls Save (Wits)" in table.owner.log[-1]
    assert "[17]" in table.gm.reads("requests")


def test_with_no_check_the_first_roll_is_asked_for(table):
    ask(table)

    assert "a roll: Luck" in table.owner.reads("requests")


def test_only_a_listed_roll_can_be_asked_for(table):
    refusal = table.gm.sends("ask_for_roll", action="recover")
    assert refusal.reason == "“recover” is not a roll that can be asked for."

    redesign(table, rolls=[])
    assert table.gm.sends("ask_for_roll").reason.startswith("There is no roll to ask for.")


def test_any_roll_with_no_target_can_be_blind(table):
    assert "Only the GM (blind)" in table.owner.opens("offer", action="luck", actor=table.hero)

    table.owner.does("act", action="luck", actor=table.hero, privacy="blind")

    assert table.owner.log[-1] == "Mo A blind roll Blind: only the GM saw the result"


@pytest.mark.parametrize(
    ("rolls", "words"),
    [
        ([], "can no longer be asked for"),
        ([SAVE | {"formula": "1d20 + @target.wits"}], "can no longer be asked for"),
        ([SAVE | {"formula": "1d20"}], "has changed since"),
        ([HARDER], "has changed since"),
    ],
)
def test_a_request_that_the_design_has_overtaken_says_so_and_closes(table, rolls, words):
    asked = ask(table, action="save")

    redesign(table, rolls=rolls)

    assert words in table.gm.reads("requests")
    assert words in table.owner.reads("requests")
    assert "Roll for" not in table.gm.reads("requests") + table.owner.reads("requests")
    assert words in table.owner.sends("roll_as_asked", **asked).reason
    table.gm.does("close_request", request=asked["request"])
    assert table.owner.panels["requests"] == ""
