"""Dice are rolled on the server and saved before anyone sees them. A command is whole or absent."""

import pytest
from django.db import connection

from tabletop.campaigns import commands
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Entry
from tests.support.play import game_state


def attack(fight, **more):
    return fight.owner.sends(
        "act", action="attack", actor=fight.ada, inputs={"target": fight.brigand}, **more
    )


def test_a_retry_never_rolls_twice(fight, dice):
    dice(4, 5, 2, 6, 6, 6)

    replies = [attack(fight, command_id="same") for _ in range(3)]

    assert [reply.reason for reply in replies] == [None] * 3
    assert dice.left == [6, 6, 6]
    assert sum("Ada attacks" in card for card in fight.gm.log) == 1


def test_one_seats_command_id_does_not_swallow_anothers(table):
    for person in (table.owner, table.other_player):
        person.sends("say", command_id="1", text="Here")

    assert table.gm.log[-2:] == ["Mo Here", "Jo Here"]


@pytest.mark.parametrize(
    "forged", [{"total": 12}, {"dice": [6, 6, 6]}, {"faces": [6, 6, 6]}, {"by_gm": True}, {"seat": "gm"}]
)
def test_a_result_cannot_be_sent_in(fight, forged):
    sent = len(fight.gm.received)

    assert attack(fight, **forged).reason
    assert len(fight.gm.received) == sent


def test_nobody_is_told_until_the_transaction_has_ended(fight):
    depths = []

    def note_depth(**signal):
        depths.append(len(connection.atomic_blocks))

    commands.committed.connect(note_depth)
    outside = len(connection.atomic_blocks)

    fight.owner.does("say", text="/r 2d6")

    assert depths == [outside]


def test_a_command_that_fails_halfway_leaves_nothing(fight, dice, monkeypatch):
    before, entries, sent = game_state(fight), Entry.objects.count(), len(fight.gm.received)
    dice(4, 5, 2)
    monkeypatch.setattr(Change, "journal", lambda self: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        attack(fight)

    assert (game_state(fight), Entry.objects.count(), len(fight.gm.received)) == (before, entries, sent)
    assert fight.figure(fight.brigand).pools["hp"] == 6
