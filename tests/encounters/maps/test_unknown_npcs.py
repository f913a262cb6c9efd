"""An NPC is unknown to the players until it is seen or introduced."""

from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from encounters.models import PreparedEncounter
from encounters.state import running, state_of
from tests.support.exports import Imported, exported
from tests.support.factories import SceneFactory


def stock(board, column, row, **fields):
    before = set(board.table.snapshot.of(Character))
    board.gm.does("bring_in", **{"creature": "Goblin", "scene": board.id, "near": [column, row]} | fields)
    return [key for key in board.table.snapshot.of(Character) if key not in before]


def fighting(table):
    return {each.name for each in state_of(table.snapshot).combatants()}


def choices(person, action, **fields):
    chips = LexborHTMLParser(person.opens("offer", action=action, **fields)).css(".people .chip")
    return [
        (" ".join(each.text().split()), "checked" in each.css_first("input").attributes) for each in chips
    ]


def test_stocking_a_room_sends_players_nothing_until_the_door_opens(table, cellar):
    pushes = len(table.owner.received)
    stock(cellar, 11, 0, count=3)
    stock(cellar, 8, 3, count=2)
    table.gm.does("bring_in", creature="Wolf")
    table.gm.does("create_character", name="Warden", sheet={}, kind="npc")
    assert table.owner.received[pushes:] == []

    cellar.build("wall", 9, 0, 9, 2)
    cellar.build("wall", 9, 2, 12, 2)
    table.owner.does("swing_door", door=cellar.door, open=True)

    assert table.owner.log[-1].endswith("Goblin 1, Goblin 2 appear")
    assert "(" not in table.owner.reads("company")
    assert table.gm.reads("company").count("Not yet seen") == 5


def test_one_who_has_been_seen_stays_known_and_undo_forgets_them(table, cellar):
    stock(cellar, 8, 3)
    table.owner.does("swing_door", door=cellar.door, open=True)
    table.owner.does("swing_door", door=cellar.door, open=False)
    assert "Goblin" in table.owner.reads("company")

    table.gm.does("undo")
    table.gm.does("undo")
    assert "Goblin" not in table.owner.reads("company")


def test_with_no_map_or_in_plain_view_a_newcomer_is_known_at_once(table, cellar):
    stock(cellar, 2, 2)
    table.gm.does("show_scene")
    table.gm.does("bring_in", creature="Wolf")

    assert "Goblin appears" in " ".join(table.owner.log)
    assert "Enter Wolf" in table.owner.log[-1]


def test_the_gm_can_introduce_someone_unseen(table, cellar):
    (goblin,) = stock(cellar, 8, 3)
    table.gm.does("introduce", character=goblin)

    assert "Goblin" in table.owner.reads("company")
    assert "Goblin" not in str(cellar.seen_by(table.owner))


def test_showing_someone_on_a_private_scene_announces_nothing_until_they_are_seen(table, cellar):
    lair = SceneFactory(campaign=table.id, name="Lair", live=False)
    first, second = stock(cellar, 2, 2, scene=lair.id, hidden=True, count=2)
    token = next(key for key, each in cellar.seen_by(table.gm).items() if each.get("character") == first)
    pushes = len(table.owner.received)

    table.gm.does("edit_tokens", tokens=[token], hidden=False)
    table.gm.does("veil", character=second, hidden=False)
    assert table.owner.received[pushes:] == []

    table.gm.does("show_scene", scene=lair.id)
    assert table.owner.log[-1].endswith("Goblin 1, Goblin 2 appear")


def test_undo_on_a_private_scene_takes_back_its_stocking(table, cellar):
    lair = SceneFactory(campaign=table.id, name="Lair", live=False)
    (goblin,) = stock(cellar, 2, 2, scene=lair.id)
    cellar.move(table.owner, cellar.ada, 4, 3)

    table.gm.does("undo")

    assert goblin not in table.snapshot.of(Character)
    assert cellar.square(cellar.ada) == (4, 3)


def test_nobody_hidden_or_unseen_starts_a_fight(table, cellar):
    pushes = len(table.owner.received)
    (lurker,) = stock(cellar, 2, 2, hidden=True, fight=True)
    stock(cellar, 8, 3, fight=True)

    assert "would show" in table.gm.acts("join_fight", who=[lurker]).reason
    assert running(table.snapshot) is None
    assert table.owner.received[pushes:] == []


def test_someone_unseen_joins_a_running_fight_without_a_sign_and_is_in_it_once_seen(table, cellar):
    stock(cellar, 2, 2, creature="Wolf", fight=True)
    assert fighting(table) == {"Ada", "Wolf"}
    pushes = len(table.owner.received)

    stock(cellar, 8, 3, fight=True)
    assert table.owner.received[pushes:] == []
    table.gm.does("swing_door", door=cellar.door, open=True)
    assert "Goblin" in table.owner.reads("tracker")


def test_a_fight_starts_from_those_in_sight_or_from_a_selection(table, cellar):
    stock(cellar, 8, 3)
    stock(cellar, 2, 2, creature="Wolf")
    assert {name.split()[0] for name, ticked in choices(table.gm, "join_fight") if ticked} == {"Ada", "Wolf"}

    table.gm.does("start_fight", tokens=[cellar.ghoul])
    assert fighting(table) == {"Ada", "Ghoul"}
    assert "not in the fight yet" in table.gm.sends("start_fight", tokens=[cellar.ghoul]).reason


def test_a_fight_among_walls_leaves_out_an_npc_that_was_taken_off_the_map(table, cellar):
    stock(cellar, 8, 3)
    table.gm.does("remove_tokens", tokens=[cellar.ghoul])

    assert dict(choices(table.gm, "join_fight")) == {
        "Ada unhurt": True,
        "Ghoul unhurt": False,
        "Goblin (A) unhurt, not yet seen": False,
    }


def test_an_enemy_out_of_sight_is_last_among_targets_and_the_list_does_not_tell_where_it_is(table, cellar):
    table.bo = table.add("Bo", table.other_player)
    cellar.put(table.bo, 4, 3)
    behind_the_door = choices(table.owner, "punch", actor=table.ada)
    assert [name.split()[0] for name, _ in behind_the_door] == ["Bo", "Ghoul"]
    refusal = table.owner.acts("punch", table.ada, target=table.ghoul).reason

    table.gm.does("remove_tokens", tokens=[cellar.ghoul])
    for _ in ("with no token", "on another scene"):
        assert choices(table.owner, "punch", actor=table.ada) == behind_the_door
        assert table.owner.acts("punch", table.ada, target=table.ghoul).reason == refusal
        table.gm.does(
            "place_characters", scene=SceneFactory(campaign=table.id, live=False).id, characters=[table.ghoul]
        )


def test_a_player_with_no_token_cannot_strike_through_walls(table, cellar):
    table.gm.does("remove_tokens", tokens=[cellar.ada])

    assert "Ada is not on the map" in table.owner.acts("punch", table.ada, target=table.ghoul).reason


def test_a_prepared_encounter_remembers_where_each_one_stands(table, cellar):
    ambush = table.gm.does("prepare_encounter", name="Ambush")["encounter"]
    line, pushes = {"encounter": ambush, "creature": "Goblin"}, len(table.owner.received)
    table.gm.does("enlist", count=2, **line)
    asked = cellar.does("position", near=[1, 6], **line)
    cellar.does("position", near=[10, 7], **line, **asked["again"])
    table.gm.does("enlist", count=2, **line)
    assert table.owner.received[pushes:] == []

    for each in (Imported(exported(table.gm)), table):
        each.gm.does("launch_encounter", encounter=next(iter(each.snapshot.of(PreparedEncounter))))

        spots = {
            thing["name"]: thing["at"]
            for thing in each.gm.feeds["battle_map"].values()
            if "Goblin" in thing.get("name", "")
        }
        assert spots == {"Goblin": (1.5, 6.5), "Goblin (B)": (10.5, 7.5)}
        assert "Goblin (B)" not in each.owner.everything
        assert fighting(each) == {"Ada", "Goblin", "Goblin (B)"}


def test_undo_goes_on_past_those_who_were_met_when_the_table_was_brought_to_them(table, cellar):
    attic = table.gm.does("add_scene", name="Attic")["scene"]
    table.gm.does("place_characters", scene=attic, characters=[table.ada])
    goblins = stock(cellar, 3, 3, scene=attic, count=2)
    table.gm.does("show_scene", scene=attic)

    table.gm.does("undo", sure=True)
    assert not table.snapshot.of(Character).keys() & goblins
    table.gm.does("redo", sure=True)

    assert [table.named(name) for name in ("Goblin 1", "Goblin 2")] == goblins
    assert sum("appear" in line for line in table.owner.log) == 1


def test_undo_names_the_deed_and_not_whom_it_brought_into_sight(table, cellar):
    stock(cellar, 8, 3)
    table.owner.does("swing_door", door=cellar.door, open=True)
    table.gm.does("undo")
    assert table.owner.log[-1] == "Gwen takes back what you did: Working a door"

    cellar.does("demolish", line=[6, 3, 6, 4])

    assert "Goblin appears" in table.owner.log[-1]
    assert table.gm.does("undo")["done"] == "Undone: Removing a wall or door"


def test_the_tokens_of_those_not_yet_seen_are_told_apart_by_their_letters(table, cellar):
    stock(cellar, 8, 3, count=2)

    things = cellar.seen_by(table.gm).values()

    assert [each["number"] for each in things if each.get("unknown")] == ["A", "B"]
