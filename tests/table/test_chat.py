import pytest


def test_a_roll_shows_how_it_was_read(table, dice):
    dice(3, 4)

    table.owner.does("say", text="/R 2D6+-5 # sneaking")

    assert all(part in table.other_player.log[-1] for part in ("Mo", "sneaking", "3 4", "= 2"))


@pytest.mark.parametrize(
    "text", ["/r d1!", "/r 1d20rr<21", "/r 9999999d999999999", "/r", "/wisper Jo psst", "/w Jo"]
)
def test_what_cannot_be_done_is_refused_and_never_posted(table, text):
    before = table.gm.log

    assert table.owner.sends("say", text=text).reason
    assert table.gm.log == before


def test_a_gm_only_roll_reaches_the_roller_and_the_gm_until_it_is_revealed(table, dice):
    dice(777)
    table.owner.does("say", text="/gr d1000")
    assert ["777" in each.log[-1] for each in (table.gm, table.owner, table.other_player)] == [
        True,
        True,
        False,
    ]

    table.gm.does("reveal", entry=list(table.gm.cards)[-1])

    assert "777" in table.other_player.log[-1]


def test_a_blind_roll_is_hidden_from_the_roller_too(table, dice):
    dice(777)

    table.owner.does("say", text="/br d1000")

    assert "777" in table.gm.log[-1]
    assert "A blind roll" in table.owner.log[-1]
    assert "777" not in " ".join(table.owner.log)


def test_only_a_free_check_can_be_blind(fight):
    def check():
        return fight.owner.sends(
            "act", action="check", actor=fight.ada, inputs={"attribute": "wits"}, privacy="blind"
        )

    assert "costs nothing" in check().reason
    fight.gm.acts("end_fight")
    assert check().reason is None
    assert "A blind roll" in fight.owner.log[-1]


@pytest.mark.parametrize("typed", ["Zoë Ng", "zoe ng", '"Zoë Ng"', "Zoe\u0308  Ng"])
def test_a_whisper_finds_a_name_with_spaces_and_accents(table, typed):
    zoe = table.join("Zoë Ng")

    table.owner.does("say", text=f"/w {typed} the key is mine")

    assert "the key is mine" in zoe.log[-1]
    assert "Whisper to Zoë Ng" in table.owner.log[-1]
    assert "the key" not in table.gm.everything + table.other_player.everything


def test_a_whisper_that_could_be_for_two_people_is_refused(table):
    table.join("Jo Ann")

    assert "Jo or Jo Ann" in table.owner.sends("say", text="/w Jo Ann is lying").reason
    assert table.owner.sends("say", text='/w "Jo" Ann is lying').reason is None


def test_people_speak_as_their_own_characters_only(fight):
    fight.owner.does("say", text="Stand aside", speaker=fight.ada)

    assert fight.gm.log[-1].startswith("Ada Mo")
    assert (
        fight.owner.sends("say", text="I yield", speaker=fight.brigand).reason
        == "Brigand is not your character."
    )
