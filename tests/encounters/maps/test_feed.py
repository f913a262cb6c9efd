"""What each person's map holds: tokens, doors, walls, drawings, and who has yet to be placed."""

import pytest
from django.templatetags.static import static

from tests.support.factories import SceneFactory
from tests.support.walls import walls_among


def marks(thing):
    return {name for name in ("mine", "turn", "priced", "hidden", "down") if thing.get(name)}


def test_a_token_is_marked_for_whoever_may_move_it_and_where_that_costs_ap(fight, field):
    def seen(person):
        return [marks(field.seen_by(person)[token]) for token in (field.ada, field.bo, field.brigand)]

    assert seen(fight.gm) == [{"mine", "turn", "priced"}, {"mine"}, {"mine"}]
    assert seen(fight.owner) == [{"mine", "turn", "priced"}, set(), set()]
    assert seen(fight.other_player) == [{"turn"}, {"mine", "priced"}, set()]

    fight.gm.does("act", action="end_fight")
    assert seen(fight.gm) == [{"mine"}] * 3
    assert seen(fight.owner) == [{"mine"}, set(), set()]


def test_a_token_that_stands_still_follows_its_characters_wounds(fight, field):
    def bar(person, token):
        return tuple(field.seen_by(person)[token].get("bar", ()))

    assert (bar(fight.gm, field.brigand), bar(fight.other_player, field.ada)) == ((6, 6), (7, 7))

    fight.gm.acts("damage", fight.brigand, amount=8)
    fight.gm.acts("add_condition", fight.brigand, name="Bound")

    assert (bar(fight.gm, field.brigand), bar(fight.owner, field.brigand)) == ((0, 6), ())
    assert field.seen_by(fight.owner)[field.brigand] == {
        "kind": "token",
        "at": (2.5, 1.5),
        "size": 1,
        "character": fight.brigand,
        "name": "Brigand",
        "emblem": static("emblems/cowled.svg"),
        "side": "foes",
        "health": "dying",
        "down": True,
        "conditions": ["Bound"],
    }


@pytest.mark.parametrize(
    ("name", "number"), [("Ada", None), ("Cave rat 12", "12"), ("Cave rat (B)", "B"), ("Elf (archer)", None)]
)
def test_a_token_bears_a_copys_number_or_letter(table, new_board, name, number):
    board = new_board(table)

    token = board.put(table.add(name), 1, 1)

    assert board.seen_by(table.owner)[token].get("number") == number


def test_a_prop_is_the_gms_to_move(table, new_board):
    board = new_board(table)

    (chest,) = board.does("add_props", label="Chest", near=[2, 2])["tokens"]

    plain = {"kind": "token", "at": (2.5, 2.5), "size": 1, "name": "Chest", "side": "prop"}
    plain["emblem"] = static("emblems/chest.svg")
    assert board.seen_by(table.owner)[chest] == plain
    assert board.seen_by(table.gm)[chest] == plain | {"mine": True}


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_large_token_shows_if_its_middle_or_a_corner_square_does(table, new_board, size):
    board = new_board(table)
    (wagon,) = board.does("add_props", label="Wagon", size=size)["tokens"]
    table.gm.does("move_tokens", spots={wagon: [3 + size / 2] * 2})
    board.does("set_fog", fog="manual")

    def shows_from(column, row):
        board.does("paint_fog", revealed=False)
        board.does("paint_fog", revealed=True, box=[column, row, column + 1, row + 1])
        return wagon in board.seen_by(table.owner)

    around, ends = range(2, 4 + size), (3, 2 + size)
    showing = {(column, row) for column in around for row in around if shows_from(column, row)}
    assert showing == {(column, row) for column in ends for row in ends} | {(3 + size // 2,) * 2}


def test_a_token_on_the_near_side_of_a_wall_that_cuts_its_square_is_seen(table, cellar):
    cellar.build("wall", 2.4, 0, 2.4, 8)

    rat = cellar.put(table.add("Rat"), 2, 3)

    assert rat in cellar.seen_by(table.owner)


def test_what_the_gm_reveals_shows_even_behind_a_wall(table, cellar):
    cellar.does("paint_fog", revealed=True, box=[9, 3, 10, 4])

    assert cellar.ghoul in cellar.seen_by(table.owner)


def test_players_see_through_an_npc_only_while_one_of_them_plays_it(table, cellar):
    rat = cellar.put(table.add("Rat"), 10, 6)
    assert rat not in cellar.seen_by(table.owner)

    table.gm.does("hand_over", character=table.ghoul, seat=table.other_player.id)
    assert rat in cellar.seen_by(table.owner)

    table.gm.does("remove_seat", seat=table.other_player.id)
    assert rat not in cellar.seen_by(table.owner)


def test_the_party_remembers_a_door_but_not_whether_it_is_open_or_locked(table, cellar):
    far = cellar.build("door", 11, 3, 11, 4)
    table.gm.does("swing_door", door=cellar.door, open=True)
    table.gm.does("lock_door", door=far, locked=True)
    door = {"kind": "door", "sort": "door", "name": "Door", "line": [11, 3, 11, 4]}
    assert cellar.seen_by(table.owner)[far] == door | {"open": False}

    table.gm.does("swing_door", door=cellar.door, open=False)

    assert cellar.seen_by(table.owner)[far] == door
    assert cellar.seen_by(table.gm)[far] == door | {"open": False, "locked": True}


def test_players_get_only_the_walls_beside_ground_that_they_know(table, cellar):
    cellar.build("wall", 9, 5, 11, 5)

    pieces = [[6, row, 6, row + 1] for row in range(8) if row != 3]
    assert sorted(walls_among(cellar.seen_by(table.owner))) == pieces
    assert [9, 5, 11, 5] in walls_among(cellar.seen_by(table.gm))


def test_a_scenes_name_can_be_the_gms_secret(table, new_board):
    board = new_board(table)
    assert board.seen_by(table.owner)["scene"]["name"] == "Cellar"
    assert "fog" not in board.seen_by(table.owner)

    board.does("edit_scene", named=False)

    assert [board.seen_by(each)["scene"]["name"] for each in (table.gm, table.owner)] == ["Cellar", ""]


def drawings(board, person):
    things = board.seen_by(person).values()
    return [(each["text"], each["mine"]) for each in things if each.get("kind") == "drawing"]


def test_a_players_drawing_is_theirs_and_shows_even_in_fog(table, cellar):
    label = {"shape": "label", "colour": "#112233"}
    table.owner.does("draw", scene=cellar.id, points=[9, 1], text="Treasure?", **label)
    cellar.does("draw", points=[1, 1], text="Hall", **label)
    cellar.does("draw", points=[9, 1], text="Vault", **label)
    cellar.does("draw", points=[1, 1], text="Pit", hidden=True, **label)

    assert drawings(cellar, table.owner) == [("Treasure?", True), ("Hall", False)]
    assert drawings(cellar, table.other_player) == [("Treasure?", False), ("Hall", False)]
    assert drawings(cellar, table.gm) == [(text, True) for text in ("Treasure?", "Hall", "Vault", "Pit")]

    cellar.does("set_fog", fog="manual")
    assert "Vault" not in table.owner.everything

    cellar.does("set_fog", fog="off")
    assert [text for text, _ in drawings(cellar, table.owner)] == ["Treasure?", "Hall", "Vault"]

    SceneFactory(campaign=table.id)
    assert drawings(cellar, table.gm) == drawings(cellar, table.owner) == []


def test_the_gm_is_offered_whoever_is_missing_from_the_map(fight, new_board):
    board = new_board(fight)
    cook = fight.add("Cook", hidden=True)

    def offered():
        return board.seen_by(fight.gm).get("absent", {}).get("label")

    assert offered() == "Put 3 characters on the map"
    board.put(fight.bo, 1, 1)
    assert offered() == "Put Ada and Brigand on the map"
    fight.gm.does("act", action="end_fight")
    assert offered() == "Put Ada on the map"

    board.put(fight.brigand, 2, 2)
    SceneFactory(campaign=fight.id, live=False)
    assert board.seen_by(fight.gm)["absent"]["characters"] == [cook]


def test_a_player_is_offered_a_place_once_someone_of_the_party_has_one(fight, new_board):
    board = new_board(fight)
    assert "absent" not in board.seen_by(fight.owner)
    assert fight.owner.sends("place_characters", scene=board.id, characters=[fight.ada]).reason == (
        "None of the party is on this map yet. Ask the GM to place you."
    )

    board.put(fight.bo, 1, 1)
    assert board.seen_by(fight.owner)["absent"] == {"characters": [fight.ada]}
    assert "absent" not in board.seen_by(fight.other_player)

    fight.gm.acts("damage", fight.ada, amount=9)
    assert fight.owner.sends("place_characters", scene=board.id, characters=[fight.ada]).reason == (
        "Ada is dying. Ask the GM to place them."
    )


def test_someone_who_leaves_the_fight_is_marked_until_it_ends(fight, field):
    fight.gm.acts("leave_fight", fight.bo)
    for person in (fight.gm, fight.owner):
        assert [key for key, thing in field.seen_by(person).items() if thing.get("out")] == [field.bo]

    fight.gm.does("act", action="end_fight")

    assert "out" not in field.seen_by(fight.owner)[field.bo]
