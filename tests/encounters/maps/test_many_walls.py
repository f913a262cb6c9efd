import json

import pytest

from encounters.maps.models import Scene
from tabletop.campaigns.models import Event
from tabletop.campaigns.snapshot import forget
from tests.support.walls import walls_among

RUBBLE = [
    [round(8 + x / 10, 4), y / 4, round(8.0123 + x / 10, 4), y / 4 + 0.125]
    for x in range(30)
    for y in range(30)
]


@pytest.fixture
def ruin(table, cellar):
    Scene.objects.filter(id=cellar.id).update(walls=table.snapshot.get(Scene, cellar.id).walls + RUBBLE)
    forget(table.id)
    for person in table.people:
        person.reload()
    return cellar


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("build", {"sort": "wall", "line": [4, 1, 4, 7]}),
        ("build_door", {"at": [6, 6.5]}),
        ("demolish", {"line": [6, 0, 6, 3]}),
        ("move_corner", {"corner": [6, 8], "to": [4, 5]}),
    ],
)
def test_an_edit_among_many_walls_stores_and_sends_little_and_undoes(table, ruin, command, fields):
    before = table.snapshot.get(Scene, ruin.id).walls
    table.gm.received.clear()

    ruin.does(command, **fields)

    after = table.snapshot.get(Scene, ruin.id).walls
    assert after != before
    assert len(json.dumps(Event.objects.latest("id").changes)) < 1000
    assert len(table.gm.everything) < 4000
    assert sorted(walls_among(ruin.seen_by(table.gm))) == sorted(after)
    live = dict(ruin.seen_by(table.owner))
    forget(table.id)
    table.owner.reload()
    assert ruin.seen_by(table.owner) == live
    table.gm.does("undo")
    assert table.snapshot.get(Scene, ruin.id).walls == before
    table.gm.does("redo")
    assert table.snapshot.get(Scene, ruin.id).walls == after
