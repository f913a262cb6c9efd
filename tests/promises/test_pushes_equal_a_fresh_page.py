"""For each command and seat, the old page plus what was pushed equals a fresh page."""

import random

from tabletop.campaigns import snapshot
from tests.support.play import play_at_random
from tests.support.table import Person


def assert_everyone_is_up_to_date(table):
    snapshot.forget(table.id)  # so that the fresh pages come from the database itself
    for person in list(table.people):
        fresh = Person(table, person.seat)
        table.people.remove(fresh)
        fresh.screen.focus = person.screen.focus
        fresh.receive(table.snapshot, [])
        assert person.panels == fresh.panels
        assert person.feeds == fresh.feeds
        assert list(person.cards.items())[-len(fresh.cards) :] == list(fresh.cards.items())


def test_whatever_is_played(sample):
    sample.owner.looks_at(sheet=sample.hero)
    sample.gm.looks_at(sheet=sample.friend)
    rng = random.Random(7)

    for _ in play_at_random(sample, rng, 22):
        assert_everyone_is_up_to_date(sample)
        if rng.random() < 0.2 and sample.gm.sends(rng.choice(["undo", "undo", "redo"])).reason is None:
            assert_everyone_is_up_to_date(sample)


def test_whatever_is_arranged(fight):
    fight.owner.looks_at(sheet=fight.brigand)
    arrangements = [
        ("configure", {"name": "Renamed", "options": {"turns": "round_table"}}),
        ("hand_over", {"character": fight.brigand, "seat": fight.owner.id}),
        ("write_notes", {"character": fight.brigand, "text": "Turncoat", "was": ""}),
        ("rename_seat", {"name": "Gwendolyn"}),
        ("hand_over", {"character": fight.brigand}),
        ("veil", {"character": fight.brigand, "alias": "Stranger", "numbers": True}),
        ("take_ready_character", {"name": "Sefa"}),
        ("archive", {"archived": True}),
    ]
    for name, fields in arrangements:
        fight.gm.does(name, **fields)
        assert_everyone_is_up_to_date(fight)
