import pytest
from selectolax.lexbor import LexborHTMLParser

from encounters.maps.models import Drawing
from encounters.maps.whereabouts import characters_on
from tabletop.campaigns.models import Entry
from tests.support.factories import SceneFactory
from tests.support.table import Table, text_of


def test_melee_needs_reach_unless_the_gm_says_otherwise(fight, field):
    field.move(fight.gm, field.brigand, 3, 1)

    assert "out of reach" in fight.owner.acts("attack", fight.ada, target=fight.brigand).reason
    assert "out of reach" in fight.owner.acts("guard", fight.ada, target=fight.bo).reason
    assert fight.gm.acts("attack", fight.ada, target=fight.brigand).reason is None


def test_targets_come_nearest_first_and_those_out_of_reach_say_so(fight, field):
    wolf = fight.add("Wolf")
    fight.gm.does("act", action="join_fight", inputs={"who": [wolf]})
    field.put(wolf, *field.square(field.ada))
    field.move(fight.gm, field.brigand, 9, 1)

    form = text_of(fight.owner.opens("offer", action="attack", actor=fight.ada))

    assert "Wolf unhurt, 1 step Brigand out of reach, 8 steps" in form


def test_someone_with_no_token_is_fought_as_without_a_map(fight, field):
    fight.gm.does("remove_tokens", tokens=[field.brigand])

    assert fight.owner.acts("attack", fight.ada, target=fight.brigand).reason is None


@pytest.fixture
def butts(table, new_board):
    """Ada has a javelin, and a wolf is ten steps off with a boar behind it."""
    board = new_board(table)
    table.ada = table.add("Ada", table.owner, weapon="Javelin", strength=1)
    table.wolf, table.boar = table.add("Wolf"), table.add("Boar")
    for character, column in ((table.ada, 0), (table.wolf, 10), (table.boar, 11)):
        board.put(character, column, 0)
    return board


def test_distance_sets_the_tn_of_a_shot_and_exactly_the_tn_finds_the_figure_behind(table, butts, dice):
    health = [table.figure(each).pools["hp"] for each in (table.wolf, table.boar)]
    dice(3, 4, 2)

    assert table.owner.acts("shoot", table.ada, target=table.wolf, steps=0).reason is None

    assert table.figure(table.wolf).pools["hp"] == health[0]
    assert table.figure(table.boar).pools["hp"] < health[1]


def test_a_wall_stops_a_players_shot(table, butts):
    butts.build("wall", 5, 0, 5, 3)

    assert table.owner.acts("shoot", table.ada, target=table.wolf).reason == "A wall is between you and Wolf."


def test_a_push_moves_the_loser_and_undo_brings_them_back(fight, field, dice):
    dice(6, 6)

    assert fight.owner.acts("push", fight.ada, target=fight.brigand).reason is None
    assert field.square(field.brigand) == (5, 1)

    fight.gm.does("undo")
    assert field.square(field.brigand) == (2, 1)


def test_a_fireball_shows_its_circle_and_burns_those_in_it_until_the_next_action(db, new_board, dice):
    table = Table("amar")
    board = new_board(table)
    body = {"size": 3, "endurance": 3}
    mage = table.add(
        "Ysolde", table.owner, **body, magical_aptitude=5, skills={"Fire Lore": 6, "Fireball Lore": 6}
    )
    mark, near, far = (table.add(name, **body) for name in ("Mark", "Near", "Far"))
    for character, column in ((mage, 0), (mark, 5), (near, 6), (far, 11)):
        board.put(character, column, 0)
    dice(3, 5, 5, 5)

    assert table.owner.acts("cast", mage, spell="Fireball", target=mark).reason is None

    (circle,) = (each for each in board.seen_by(table.other_player).values() if each.get("kind") == "drawing")
    assert (circle["lines"], circle["radius"]) == ([[5.5, 0.5]], 2)
    assert ["Near takes" in table.gm.log[-1], "Far takes" in table.gm.log[-1]] == [True, False]

    table.gm.does("act", action="join_fight")
    assert not table.snapshot.of(Drawing)


def test_the_map_gives_an_amar_shot_the_same_working_as_typing_its_distance(db, new_board, dice):
    table = Table("amar")
    board = new_board(table)
    body = {"size": 3, "endurance": 3, "strength": 5}
    archer, mark = table.add("Osk", table.owner, **body, weapon="Light bow"), table.add("Mark", **body)
    board.put(archer, 0, 0)
    board.put(mark, 10, 0)
    board.does("edit_scene", scale=7)

    def shot(**inputs):
        dice(3, 3, 3, 3)
        assert table.gm.acts("shoot", archer, target=mark, **inputs).reason is None
        card = Entry.objects.latest("id").card
        table.gm.does("undo")
        dice.left.clear()
        return card["lines"]

    assert shot() == shot(distance=70) != shot(distance=10)


def test_a_target_behind_a_wall_says_so(fight, field):
    archer = fight.add("Archer", fight.owner, weapon="Shortbow")
    field.put(archer, 6, 1)
    fight.owner.acts("enter_fight", archer)
    field.build("wall", 4, 0, 4, 3)

    form = text_of(fight.owner.opens("offer", action="shoot", actor=archer))

    assert "Brigand behind a wall" in form
    assert "Bo unhurt" in form


def test_a_target_out_of_sight_says_so(table, cellar):
    assert "Ghoul out of sight" in text_of(table.owner.opens("offer", action="punch", actor=table.ada))


def test_a_gift_needs_reach_in_a_fight_and_no_wall_out_of_one(fight, field):
    def gift():
        return fight.owner.sends("give", character=fight.ada, to=fight.bo, name="Longsword").reason

    assert gift() == "Bo is out of reach. Move next to them first."
    fight.gm.acts("end_fight")
    field.build("door", 0, 4, 12, 4)
    assert gift() == "Bo is out of reach. Move next to them first."
    fight.gm.does("undo")
    assert gift() is None


def test_a_newcomer_cannot_fight_from_off_the_map(fight, field):
    zed, kit = fight.add("Zed", fight.owner), fight.add("Kit", fight.owner)
    fight.gm.acts("join_fight", who=[kit])
    fight.gm.acts("give_turn", kit)
    assert "Kit is not on the map" in fight.owner.acts("punch", kit, target=fight.brigand).reason

    fight.owner.acts("enter_fight", zed)

    assert zed in characters_on(fight.snapshot, field.id)


def test_undo_names_a_ruling_that_has_no_card(fight, field):
    field.move(fight.gm, field.bo, 2, 6, free=True)

    assert fight.gm.does("undo") == {"done": "Undone: Bo moves"}
    assert field.square(field.bo) == (1, 6)


def test_npcs_left_on_another_scene_are_not_ticked_for_a_fight_or_a_token(table, cellar, new_board):
    crypt, ogre = new_board(table), table.add("Ogre")

    def ticked(dialog, **fields):
        boxes = LexborHTMLParser(table.gm.opens(dialog, **fields)).css("[data-list][checked]")
        return {box.attributes["value"] for box in boxes}

    assert ticked("offer", action="join_fight") == ticked("add_tokens", scene=crypt.id) == {table.ada, ogre}
    assert crypt.seen_by(table.gm)["absent"]["label"] == "Put Ada on the map"
    SceneFactory(campaign=table.id, name="Lair", live=False)
    assert crypt.seen_by(table.gm)["absent"]["label"] == "Put Ogre on the map"


def test_a_shots_form_and_card_give_the_distance(fight, field):
    archer = fight.add("Archer", weapon="Shortbow")
    field.put(archer, 9, 1)
    assert "Brigand unhurt, 7 steps" in text_of(fight.gm.opens("offer", action="shoot", actor=archer))

    fight.gm.acts("shoot", archer, target=fight.brigand)

    assert "Archer shoots at Brigand, 7 steps away" in fight.owner.log[-1]
