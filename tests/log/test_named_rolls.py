import pytest

from characters.models import Character
from characters.state import names_of
from tests.support.designs import redesign
from tests.support.table import Table, text_of


@pytest.fixture
def ada(table):
    return table.add("Ada", table.owner, strength=2, wits=-1, skills={"Combat": 1})


def values(table, key):
    known = names_of(table.snapshot, table.snapshot.of(Character)[key])
    return {name: each.value for name, each in known.items()}


def test_a_player_with_one_character_rolls_for_them_and_the_card_names_each_number(table, ada, dice):
    dice(3, 4)
    table.owner.does("say", text="/r (@strength)d6 + @wits + @stealth >= 6")

    card = table.other_player.log[-1]
    assert card.startswith("Ada Mo")
    assert card.endswith("−1 Wits +0 Stealth = 6 Strength 2 Pass")


def test_anyone_else_is_told_how_to_choose_a_character(table, ada):
    table.add("Pip", table.owner)

    assert "Choose whose under" in table.owner.sends("roll", text="@wits").reason
    assert "Choose whose under" in table.gm.sends("roll", text="@wits").reason
    assert "Choose a character first" in table.other_player.sends("roll", text="@wits").reason
    assert table.other_player.sends("roll", text="@wits", speaker=ada).reason == "Ada is not your character."


def test_an_unknown_or_shared_name_is_refused_with_what_was_meant(table, ada):
    assert "Did you mean @strength" in table.owner.sends("roll", text="@strenght").reason
    assert "Write @spheres.fate or @pools.fate." in table.owner.sends("roll", text="@fate").reason


def test_every_name_of_every_sample_character_rolls(sample):
    for key in sample.snapshot.of(Character):
        assert values(sample, key)
    for name in values(sample, sample.hero):
        assert sample.gm.asks("tray_odds", text=f"@{name}", speaker=sample.hero)


@pytest.mark.parametrize(
    ("system", "sheet", "expected"),
    [
        (
            "bind",
            {"strength": 1},
            {"hp": 7, "hp_max": 7, "fire": 0, "fists_damage": "1d4 + 1", "covering": 0},
        ),
        (
            "amar",
            {"size": 3, "magical_aptitude": 2, "skills": {"Hide": 4}},
            {"hide": 4, "move_quietly": 0, "body_points": 6, "magical_aptitude": 2, "ma_max": 2},
        ),
        (
            "game",
            {"dexterity": 2, "skills": {"Stealth": {"plus": 1}}},
            {"stealth": 3, "piloting": -4, "body": 5, "power_max": 10, "dodge_level": -2},
        ),
        (
            "ame",
            {"career": "Sea cook"},
            {"body": "1d8", "body_points": 8, "sea_cook": "1d8", "career": "1d8"},
        ),
    ],
)
def test_each_game_has_its_names(db, system, sheet, expected):
    table = Table(system)

    found = values(table, table.add("Ada", table.owner, **sheet))

    assert {name: found.get(name) for name in expected} == expected


@pytest.mark.parametrize(
    ("hidden", "text", "seen"),
    [
        (False, "1d20 + @strength + @wits", "Ogre Gwen 1d20 4 +5 NPC’s sheet = 9"),
        (False, "(@wits)d20 + @strength", "Ogre Gwen A roll 11"),
        (False, "1d20 <= @strength", "Ogre Gwen A roll 4 Fail"),
        (False, "@strength", "Ogre Gwen A roll"),
        (True, "1d20 + @strength", "A voice Gwen A roll 7"),
    ],
)
def test_players_do_not_get_an_npcs_numbers_even_when_a_roll_is_revealed(table, dice, hidden, text, seen):
    ogre = table.add("Ogre", hidden=hidden, strength=3, wits=2)
    dice(4, 4)
    table.gm.does("roll", text=text, speaker=ogre, privacy="gm")
    assert "Strength" in table.gm.log[-1]

    table.gm.does("reveal", entry=list(table.gm.cards)[-1])

    assert table.owner.log[-1].replace(" Revealed by Gwen", "") == seen
    assert "Strength" not in table.owner.everything
    assert ("Ogre" in table.owner.everything) != hidden


def test_the_gm_does_not_disclose_a_private_pool(db):
    table = Table("game")

    table.gm.does("roll", text="@power", speaker=table.add("Ada", table.owner))

    assert table.other_player.log[-1] == "Ada Gwen A roll"


def test_a_saved_roll_is_checked_when_saved_and_read_when_rolled(db):
    table = Table("freeform")
    ada = table.add("Ada", table.owner)
    assert "no @might" in table.owner.sends("save_roll", character=ada, label="", text="@might").reason
    table.owner.does("save_roll", character=ada, label="", text="(@training)d6")
    tray = table.owner.opens("tray")
    assert 'data-rolls="(@training)d6"' in tray
    assert "@training 2" in text_of(tray)

    redesign(table, "pool")

    assert table.owner.sends("roll", text="(@training)d6").reason.startswith("Ada’s sheet has no @training.")
