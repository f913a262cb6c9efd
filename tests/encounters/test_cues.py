"""Hits, heals and misses for tokens: each person gets what their own card says, once."""

from functools import partial
from random import Random

import pytest

from characters.models import Pending
from encounters import runs
from tests.support.table import Table


def cues(person):
    """Those sent since this was last asked."""
    sent = [tuple(cue) for push in person.received for cue in push.get("cues", ())]
    person.received.clear()
    return sent


def test_damage_shows_to_all_and_healing_to_those_who_read_the_sheet(fight):
    fight.gm.acts("damage", fight.brigand, amount=4, armour=False)
    fight.gm.acts("heal", fight.brigand, amount=1)

    assert cues(fight.gm) == [(fight.brigand, "harm", 4), (fight.brigand, "heal", 1)]
    assert cues(fight.owner) == [(fight.brigand, "harm", 4)]


def test_nothing_is_shown_of_someone_hidden(fight):
    lurker = fight.add("Lurker", hidden=True)

    fight.gm.acts("damage", lurker, amount=2, armour=False)

    assert (cues(fight.gm), cues(fight.owner)) == ([(lurker, "harm", 2)], [])


def test_nothing_is_shown_again_on_a_reload_an_undo_or_a_redo(fight):
    fight.gm.acts("damage", fight.ada, amount=1)
    assert cues(fight.owner)

    fight.owner.reload()
    fight.gm.does("undo")
    fight.gm.does("redo")

    assert cues(fight.owner) == []


def test_a_secret_roll_shows_nothing_to_others_even_once_it_is_revealed(fight):
    inputs = {"target": fight.brigand, "modifier": 30}
    fight.gm.does("act", action="attack", actor=fight.ada, inputs=inputs, privacy="gm")
    assert [sort for _, sort, _ in cues(fight.gm)] == ["harm"]

    fight.gm.does("reveal", entry=next(key for key, html in fight.gm.cards.items() if "Reveal" in html))

    assert (cues(fight.gm), cues(fight.other_player)) == ([], [])


@pytest.mark.parametrize("system", ["bind", "amar", "game", "ame", "freeform"])
def test_an_attack_ends_in_a_hit_or_a_miss_in_every_system(db, system, monkeypatch):
    monkeypatch.setattr(runs, "roll_die", partial(Random(1).randint, 1))
    table, sheet = Table(system), {"size": 3} if system == "amar" else {}
    hero, foe = table.add("Hero", table.owner, **sheet), table.add("Foe", **sheet)
    seen = set()

    for _ in range(80):
        table.gm.does("act", action="attack", actor=hero, inputs={"target": foe})
        while table.snapshot.of(Pending):
            (pending,) = table.snapshot.of(Pending).values()
            table.gm.answers(pending.question["choices"][0][0])
        (sort,) = {sort for who, sort, _ in cues(table.other_player) if who == foe}
        seen.add(sort)
        if len(seen) == 2:
            break
        table.gm.does("undo")

    assert seen == {"harm", "miss"}
