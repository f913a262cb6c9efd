"""What the GM prepares stays apart from the table, in its name and under Undo."""

from encounters.maps.models import Drawing
from encounters.maps.pictures import bring_in
from tabletop.campaigns.access import Sitting
from tests.support.exports import picture
from tests.support.factories import SceneFactory


def draw_in_private(table):
    scene = SceneFactory(campaign=table.id, name="Crypt", live=False).id
    table.gm.does("draw", scene=scene, shape="label", points=[1, 1], colour="#112233", text="Trap")
    return scene


def test_in_private_undo_takes_back_the_private_work(table, cellar):
    draw_in_private(table)
    cellar.move(table.owner, cellar.ada, 4, 3)
    assert "Undo: A drawing" in table.gm.reads("history")

    table.gm.does("undo")
    cellar.move(table.owner, cellar.ada, 3, 3)

    assert not table.snapshot.of(Drawing)
    assert table.gm.does("redo") == {"done": "Redone: A drawing"}
    assert cellar.square(cellar.ada) == (3, 3)


def test_whoever_has_a_move_undone_is_told(table, cellar):
    cellar.move(table.owner, cellar.ada, 4, 3)

    assert table.gm.does("undo") == {"done": "Undone: Ada moves"}

    assert table.owner.log[-1] == "Gwen takes back what you did: A move"
    assert "takes back" not in table.other_player.everything


def test_undoing_private_work_on_the_tables_scene_asks_first(table):
    scene = SceneFactory(campaign=table.id, name="Crypt", live=False).id
    table.gm.does("set_fog", scene=scene, fog="manual")
    table.gm.does("show_scene", scene=scene)

    assert "Players will see what changes" in table.gm.sends("undo").reason
    assert "data-confirm" in table.gm.panels["history"]
    assert table.gm.sends("undo", sure=True).reason is None


def test_players_never_read_a_files_name_but_do_read_one_that_the_gm_gives(table, tmp_path):
    (path := tmp_path / "dragon-ambush.png").write_bytes(picture("teal", (700, 560)))
    scene, _ = bring_in(Sitting(table.snapshot, table.gm.seat), path, path.name)

    table.gm.does("show_scene", scene=scene)
    table.gm.does("edit_scene", scene=scene, name="dragon-ambush", scale=2)
    assert "dragon" not in table.owner.everything + table.owner.client.get(f"/t/{table.id}/").text
    table.gm.does("edit_scene", scene=scene, name="A quiet glade")

    assert table.owner.reads("scene_bar") == "A quiet glade"


def test_what_was_seen_stays_explored_when_the_map_is_put_away(table, cellar):
    table.gm.does("swing_door", door=cellar.door, open=True)
    cellar.move(table.owner, cellar.ada, 7, 3)
    known = cellar.cells(table.owner, "known")

    table.gm.does("show_scene")
    cellar.move(table.gm, cellar.ada, 1, 1)
    table.gm.does("show_scene", scene=cellar.id)

    assert (cellar.cells(table.owner, "known") == known).all()


def test_a_secret_door_once_found_is_a_door(table, cellar):
    found, unseen = cellar.build("secret", 6, 2, 6, 3), cellar.build("secret", 11, 0, 11, 1)
    for door in (found, unseen):
        table.gm.does("swing_door", door=door, open=True)

    table.owner.does("swing_door", door=found, open=False)
    table.gm.does("swing_door", door=unseen, open=False)
    cellar.does("set_fog", fog="off")

    assert table.owner.sends("swing_door", door=found, open=True).reason is None
    assert unseen not in cellar.seen_by(table.owner)


def test_on_a_map_move_is_made_with_the_token(fight, field):
    assert fight.owner.acts("move", fight.ada).reason == "On a map, move the token to where they go."
    assert f'data-moves="{fight.ada}"' in fight.owner.panels["actions"]


def test_a_private_scene_is_not_undone_from_under_stairs_that_lead_to_it(table, cellar):
    crypt = SceneFactory(campaign=table.id, name="Crypt", live=False).id
    table.gm.does("add_stairs", scene=cellar.id, at=[1, 1], to_scene=crypt, to=[1, 1])

    assert "it would leave Stairs with no scene" in table.gm.sends("undo").reason
