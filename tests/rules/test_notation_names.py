import pytest

from rules.engine.notation import parse, parse_with
from rules.engine.notation.names import Named, among, name_of
from rules.engine.refusal import Refusal

SHEET = {"Might": 2, "Wits": -3, "Luck": 0, "Horde": 1001, "Größe": 4, "力": 5, "Dex": 1, "Blade": "1d8 + 1"}
NAMES = among({name_of(label): Named(label, value) for label, value in SHEET.items()}, "The sheet")


@pytest.mark.parametrize(
    ("text", "dice", "highest"),
    [
        ("1d6 + @wits", 1, 3),
        ("1d6 - @wits", 1, 9),
        ("-@wits", 0, 3),
        ("(@might + @dex)d6", 3, 18),
        ("(@luck)d6 + 1", 0, 1),
        ("(@wits)d6cs>=6", 0, 0),
        ("1d@größe", 1, 4),
        ("@GRÖSSE + @力", 0, 9),
        ("2d6x@might", 2, 24),
        ("@might x 3", 0, 6),
        ("@dex+d6", 1, 7),
        ("4d6kh@might", 4, 12),
        ("@might[raw] + 1d6[@nobody] # @nobody", 1, 8),
        ("@blade * 2", 1, 18),
    ],
)
def test_a_name_stands_for_its_number_or_dice(text, dice, highest):
    thrown = parse_with(NAMES, text).throw(lambda sides: sides)

    assert (len(thrown.dice), thrown.value) == (dice, highest)


def test_a_limit_can_be_a_negative_name():
    roll = parse_with(NAMES, "1d6 - 6 >= @wits")

    assert (roll.passes(-3), roll.passes(-4)) == (True, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(@horde)d6", "at most 1,000 dice"),
        ("1d@luck", "A die has from 1"),
        ("1d@wits", "A die has from 1"),
        ("(@blade)d6", "cannot itself be rolled"),
        ("1d@blade", "Blade is dice"),
        ("@mightd6", "has no @mightd6. Did you mean @might?"),
        ("@mightx2", "Did you mean @might?"),
        ("2@might", "Expected an operator"),
        ("1d6 + @", "Expected dice"),
    ],
)
def test_what_a_name_cannot_do_is_refused(text, words):
    with pytest.raises(Refusal) as refused:
        parse_with(NAMES, text)

    assert words in refused.value.reason


def test_with_no_sheet_a_name_is_refused():
    with pytest.raises(Refusal, match="@might reads a character’s sheet"):
        parse("1d6 + @might")
