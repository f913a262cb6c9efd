import pytest

from encounters.odds import meter
from tests.support.cluster import eventually
from tests.support.games import SIMULATED


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(meter, "PLAN", meter.PLAN._replace(fights=40))


def reading(table, run):
    return eventually(lambda: table.gm.asks("meter", run=run), patience=90)


@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_the_gm_gets_a_figure_and_players_nothing(sample):
    pushed = sample.owner.everything

    assert reading(sample, "a")["text"].startswith("Party wins")
    assert sample.owner.everything == pushed
    assert 'id=\\"meter' in sample.gm.everything
    assert not any(each in pushed for each in ('id=\\"meter', "meter_edition", "chances"))


def test_a_figure_is_for_the_table_as_it_was_when_first_asked_for(fight):
    assert fight.gm.asks("meter", run="a") is None
    fight.gm.acts("damage", fight.brigand, amount=20)

    assert reading(fight, "a")["win"] > 0.5
    assert reading(fight, "b") == {
        "win": None,
        "text": "No figure",
        "why": "A fight needs someone standing on each of two sides.",
    }


def test_it_is_due_again_after_a_round_a_joining_a_leaving_and_an_undo_but_not_a_scratch(fight):
    def refreshes(command, **fields):
        before = fight.gm.panels["meter_edition"]
        fight.gm.does(command, **fields)
        return fight.gm.panels["meter_edition"] != before

    wolf = fight.add("Wolf")
    assert not refreshes("act", action="damage", actor=fight.brigand, inputs={"amount": 1})
    assert refreshes("undo")
    assert refreshes("redo")
    assert refreshes("act", action="next_round")
    assert refreshes("act", action="join_fight", inputs={"who": [wolf]})
    assert refreshes("act", action="leave_fight", actor=wolf)
    assert not refreshes("say", text="Hm")
    assert refreshes("veil", character=fight.brigand, hidden=True)
    assert refreshes("veil", character=fight.brigand, hidden=False)
