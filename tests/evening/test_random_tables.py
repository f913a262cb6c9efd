import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.refusal import Refusal
from tabletop.table.evening.models import RandomTable
from tabletop.table.evening.table_text import read
from tests.support.table import text_of


@pytest.mark.parametrize(
    "text",
    [
        "3x Wolves\nA sword, long",
        "3× Wolves\r\n\r\n1× A sword, long\r\n",
        "3: Wolves\n1: A sword, long",
        "\ufeffWeight\tResult\n3\tWolves\n1\tA sword, long",
        "Wolves\t3\nA sword, long\t1",
        "1-3 Wolves\n4 A sword, long",
        "d4\tOn the road\n1–3\tWolves\n4\tA sword, long",
    ],
)
def test_a_table_reads_the_same_however_it_was_written(text):
    assert read(text).rows == ((1, 3, "Wolves"), (4, 4, "A sword, long"))


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("3 wolves\n12 bandits", ["3 wolves", "12 bandits"]),
        ("2 wolves\n3 bandits\n4 bears", ["2 wolves", "3 bandits", "4 bears"]),
        ("2d6 wolves\n1,000 coins", ["2d6 wolves", "1,000 coins"]),
        ("2-5 wolves\nRain\nFog", ["2-5 wolves", "Rain", "Fog"]),
        ("1. Rain\n2. Fog", ["Rain", "Fog"]),
    ],
)
def test_a_number_that_is_no_weight_leaves_the_results_equally_likely(text, results):
    table = read(text)

    assert [row.text for row in table.rows] == results
    assert table.chances() == pytest.approx([1 / len(results)] * len(results))


def test_a_table_numbered_from_two_is_rolled_with_two_dice():
    table = read("2 Dragon\n3-11 Nothing\n12 Gold")

    assert str(table.dice) == "2d6"
    assert table.chances() == pytest.approx([1 / 36, 34 / 36, 1 / 36])


def test_a_percentile_table_ends_in_two_noughts():
    assert read("01-95 Nothing\n96-00 Dragon").chances() == pytest.approx([0.95, 0.05])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "at least one line"),
        ("1-3 Wolves\n5-6 Rain", "skip or overlap at “Rain”"),
        ("1-3 Wolves\n4-6 Rain\nFog", "“Fog” has no number"),
        ("5-6 Wolves\n7-9 Rain", "No dice give 5 to 9"),
        ("0x Wolves\nRain", "weight of “Wolves” must be a whole number"),
        ("0.5\tWolves", "weight of “Wolves” must be a whole number"),
        ("99999x Wolves", "can be at most 10,000"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(table, text, reason):
    assert reason in table.gm.sends("write_random_table", title="Road", text=text).reason
    assert not table.snapshot.of(RandomTable)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"0123-x:.\t\n a²", "1-2 ", "3 ", "\n4 "])).map("".join))
def test_any_text_gives_a_table_that_covers_its_dice_or_a_refusal(text):
    try:
        chances = read(text).chances()
    except Refusal:
        return
    assert sum(chances) == pytest.approx(1)
    assert min(chances) > 0


def test_a_table_is_rolled_openly_or_in_secret(table, dice):
    key = table.gm.does("write_random_table", title="Road", text="3x Wolves\nDragon")["opens"]["table"]
    assert "1–3 Wolves 75%" in text_of(table.gm.opens("random_table", table=key))
    dice(3, 4)

    table.gm.does("roll_random_table", table=key)
    table.gm.does("roll_random_table", table=key, privacy="gm")

    assert "Wolves" in table.owner.log[-1]
    assert "Dragon" in table.gm.log[-1]
    assert "Dragon" not in table.owner.everything
    table.gm.does("reveal", entry=list(table.gm.cards)[-1])
    assert "Dragon" in table.owner.log[-1]
