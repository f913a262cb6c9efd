import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character, Pending
from encounters.autoplay.automatic import alarm
from encounters.models import Autoplay
from encounters.state import holder_id, running
from rules.engine.tactics.turn import OVER
from tabletop.campaigns import snapshot
from tests.support.autoplay import HARMLESS
from tests.support.exports import Imported, exported
from tests.support.furnished import taken_back
from tests.support.games import SIMULATED


def start(table, **fields):
    table.gm.does("start_autoplay", **fields or {"sides": ["foes"]})


def stopped(table):
    return "".join(re.findall(r"Automatic play stopped\. (.*?\.)", table.gm.reads("next_turn")))


def test_a_side_waits_for_a_players_turn_and_plays_until_the_next(fight, clock):
    for each in (fight.ada, fight.bo, fight.brigand):
        fight.gm.does("act", action="add_condition", actor=each, inputs=HARMLESS)
        fight.gm.does("set_standing_answers", character=each, answers={"tie": "neither"})
    start(fight)
    assert clock.runs(fight) == 0

    fight.owner.does("act", action="pass", actor=fight.ada)
    fight.gm.does("act", action="pass", actor=fight.bo)

    assert clock.runs(fight)
    assert (running(fight.snapshot).fight["round"], holder_id(fight.snapshot)) == (2, fight.ada)
    assert "Stop" in fight.gm.reads("next_turn")


def test_one_npc_plays_alone(ambush, clock):
    start(ambush, characters=[ambush.one])

    clock.runs(ambush)

    assert holder_id(ambush.snapshot) == ambush.two
    assert "Goblin 1 attacks" in ambush.owner.log[-1]


def test_a_turn_is_played_once_and_never_ahead_of_the_pace(ambush, clock):
    start(ambush, sides=["foes"], pace=4)
    first, seq = alarm(ambush.snapshot), ambush.snapshot.seq

    clock.passes(3.9)
    assert not clock.rings(ambush)
    clock.passes(60)
    snapshot.forget(ambush.id)
    assert [clock.rings(ambush, first), clock.rings(ambush, first), clock.rings(ambush)] == [
        True,
        False,
        False,
    ]
    assert ambush.snapshot.seq == seq + 1


def test_what_a_hidden_npc_does_leaves_the_pace_alone(ambush, clock):
    lurker = ambush.add("Lurker", hidden=True, speed=3)
    ambush.gm.does("act", action="join_fight", inputs={"who": [lurker]})
    start(ambush)
    due = alarm(ambush.snapshot)

    clock.passes(1)
    ambush.gm.does("act", action="pass", actor=lurker)
    ambush.gm.does("say", text="/gr 2d6")

    assert alarm(ambush.snapshot) == due


@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_players_are_sent_just_what_they_would_be_had_the_gm_tapped(sample, clock, dice):
    def sent(play):
        dice.left[:] = [1 + number % 4 for number in range(500)]
        sample.owner.reload()
        sample.owner.received.clear()
        with taken_back(sample):
            result = play()
        return result, re.sub(r"[0-9a-f]{16}|T\d\d:[\d:.]+|<time.*?</time>", "", sample.owner.everything)

    def automatically():
        start(sample)
        turns = clock.runs(sample)
        sample.gm.does("stop_autoplay")
        return turns

    while holder_id(sample.snapshot) and sample.snapshot.get(Character, holder_id(sample.snapshot)).player:
        sample.gm.does("act", action="pass", actor=holder_id(sample.snapshot))
    turns, automatic = sent(automatically)
    _, tapped = sent(lambda: [sample.gm.does("play_turn") for _ in range(turns)])

    assert turns
    assert automatic == tapped


def test_it_never_plays_a_character_whom_a_player_holds(ambush, clock):
    assert "Mo plays Ada" in ambush.gm.sends("start_autoplay", characters=[ambush.ada]).reason
    start(ambush, sides=["foes", "party"])

    ambush.gm.does("hand_over", character=ambush.one, seat=ambush.other_player.id)

    assert clock.runs(ambush) == 0


def test_it_waits_for_a_players_answer_and_then_for_a_whole_pace(ambush, clock, dice):
    ambush.owner.does("set_standing_answers", character=ambush.ada, answers={"tie": None})
    start(ambush)
    dice(3, 4)

    assert clock.runs(ambush) == 1
    assert "question is waiting" in ambush.gm.asks("suggestion")
    while pending := next(iter(ambush.snapshot.of(Pending).values()), None):
        ambush.owner.answers(pending.question["choices"][0][0])
    assert not clock.rings(ambush)
    assert clock.runs(ambush)


def test_round_the_table_it_waits_for_a_player_who_jumps_in(table, clock):
    table.gm.does("configure", options={"turns": "round_table"})
    goblin, ada = table.add("Goblin"), table.add("Ada", table.owner, speed=2)
    table.gm.does("act", action="join_fight", inputs={"who": [goblin, ada]})
    start(table)
    assert alarm(table.snapshot)

    table.owner.does("act", action="jump_in", actor=ada)
    assert clock.runs(table) == 0

    table.owner.does("act", action="hold_back", actor=ada)
    assert clock.runs(table) == 1


def test_a_jump_in_that_wins_a_tie_goes_before_the_automatic_turn(table, clock):
    table.gm.does("configure", options={"turns": "round_table"})
    ogre, ada = (
        table.add("Ogre", strength=3, weapon="Greatsword"),
        table.add("Ada", table.owner, weapon="Dagger"),
    )
    table.gm.does("act", action="join_fight", inputs={"who": [ogre]})
    table.gm.does("act", action="join_fight", inputs={"who": [ada]})
    table.owner.does("act", action="jump_in", actor=ada)
    start(table)

    assert clock.runs(table) == 1
    assert "Ada goes before Ogre" in table.owner.log[-1]
    table.owner.acts("pass", ada)
    assert clock.runs(table)


@pytest.mark.parametrize(
    ("sender", "command", "why"),
    [
        ("owner", "raise_pause", "The pause card was raised."),
        ("gm", "undo", "A ruling was undone."),
        ("gm", "stop_autoplay", ""),
    ],
)
def test_it_stops_until_the_gm_starts_it_again(ambush, clock, sender, command, why):
    start(ambush)
    clock.passes(2)
    assert clock.rings(ambush)

    getattr(ambush, sender).does(command)
    ambush.gm.does("lower_pause")

    assert (clock.runs(ambush), stopped(ambush)) == (0, why)
    assert "Automatic" not in ambush.owner.everything
    start(ambush)
    assert clock.runs(ambush)


def test_it_does_not_start_under_the_pause_card_or_for_nobody(ambush):
    assert ambush.gm.sends("start_autoplay").reason == "Choose who plays by themselves."
    assert "“elves”" in ambush.gm.sends("start_autoplay", sides=["elves"]).reason
    assert "1, 2, 4 or 8" in ambush.gm.sends("start_autoplay", sides=["foes"], pace=0).reason
    ambush.owner.does("raise_pause")
    assert ambush.gm.sends("start_autoplay", sides=["foes"]).reason == "The pause card is raised."


@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_two_sides_that_nobody_plays_fight_it_out_and_the_end_of_the_fight_clears_it(sample, clock):
    for character in (sample.hero, sample.friend):
        sample.gm.does("hand_over", character=character)
    start(sample, sides=["foes", "party"])

    clock.runs(sample)

    assert stopped(sample) == OVER
    sample.gm.acts("end_fight")
    assert not sample.snapshot.of(Autoplay)


@pytest.mark.parametrize(
    ("temper", "why"), [("guard", "Everyone is only waiting."), ("", "Nobody has been hurt for a long time.")]
)
def test_it_gives_up_on_a_fight_that_goes_nowhere(rooms, clock, temper, why):
    table = rooms.table
    rooms.gm.does("lock_door", door=rooms.door, locked=True)
    rooms.gm.does("set_temper", character=table.one, temper=temper, namesakes=True)
    rooms.gm.does("hand_over", character=table.ada)
    if temper:
        rooms.gm.acts("add_condition", table.ada, name="Helpless")
    start(table, sides=["foes", "party"])

    assert clock.runs(table) <= 90
    assert stopped(table) == why


def test_an_imported_campaign_does_not_start_playing(ambush):
    start(ambush)

    copy = Imported(exported(ambush.gm))

    assert running(copy.snapshot)
    assert alarm(copy.snapshot) is None


def test_the_foes_are_ticked_until_the_gm_has_chosen_otherwise(ambush, clock):
    def ticked():
        boxes = LexborHTMLParser(ambush.gm.opens("autoplay")).css("[type=checkbox][checked]")
        return [each.attributes["value"] for each in boxes]

    assert ticked() == ["foes"]
    ambush.gm.does("start_autoplay", characters=[ambush.one])
    assert ticked() == [ambush.one]


def test_the_gms_button_for_someone_who_loses_heart_has_their_true_name(ambush):
    ambush.gm.does("veil", character=ambush.one, alias="Stranger")
    for _ in range(60):  # until the kept roll is a low one
        ambush.gm.does("act", action="morale", inputs={"who": [ambush.one], "strength": "weaker"})
        if " runs away" in ambush.gm.everything:
            break
        ambush.gm.does("undo")

    assert "Goblin 1 runs away" in ambush.gm.everything
