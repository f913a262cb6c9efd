"""Random evenings through every command. `Evening` has what is checked after each step.

`EVENINGS=20 pytest tests/promises/test_random_evenings.py` plays more of them.
"""

import os
from itertools import count
from random import Random

import pytest

from characters.models import Character
from encounters.autoplay import automatic
from tabletop.campaigns import commands
from tests.support.adventures import add, adventure_of
from tests.support.exports import Imported, exported
from tests.support.random_commands import AT_THE_START, COMMANDS, DESIGNING
from tests.support.random_evening import Evening
from tests.support.table import Table

# Played again and again among the rest.
STAPLES = (
    ["act"] * 6
    + ["move_tokens"] * 2
    + ["swing_door", "take_stairs", "give", "revise_character", "veil", "undo", "redo"]
)
TACTICAL = [
    "play_turn",
    "play_suggestion",
    "play_due_turn",
    "start_autoplay",
    "give_up_autoplay",
    "set_temper",
    "adjust_fight",
]
# What has to be sent first, and for what.
NEEDS = {
    "delete_character": "take_ready_character",
    "import_character": "take_character",
    "replace_invite": "take_seat",
    "replace_invite take_seat": "knock shut_out_devices replace_personal_link remove_seat set_role",
    "replace_invite take_seat knock": "answer_knock",
    "new_handout pin_page": "pin_page pin_rooms edit_pin remove_pin",
    "add_stairs": "take_stairs edit_stairs remove_stairs",
    "add_scene place_characters": "bring_those_placed",
    "prepare_encounter enlist": "position enlist launch_encounter discard_encounter adjust_fight",
    "ask_for_roll": "roll_as_asked close_request",
    "write_random_table": "roll_random_table delete_random_table",
    "new_handout": "write_handout illustrate_handout share_handout show_handout delete_handout move_handout",
    "new_handout new_handout": "rename_folder delete_folder",
    "new_handout write_handout write_handout": "restore_version",
    "write_random_table delete_random_table": "restore_page delete_page_for_good",
    "save_row": "drop_row",
    "add_fields": "remove_field remove_section",
    "add_fields remove_field": "restore_field",
    "roll": "reveal",
    "add_item undo": "redo",
    "import_scene": "align_picture delete_scene",
    "build_walls": "fog_room",
    "add_light": "edit_light remove_light",
    "add_props": "light_prop picture_props",
    "give_light": "light_item",
    "place_characters stock drop_item": "take put search discard describe_item",
    "stock stock": "split_money",
    "place_characters add_props search": "answer_search lock_loot",
    "lower_pause act start_autoplay": "play_due_turn give_up_autoplay",
    "build": "lock_door swing_door demolish",
}


def insist(evening, name, tries):
    for _ in range(tries):
        if evening.send(name):
            return
        for needed in next((first.split() for first, then in NEEDS.items() if name in then.split()), ()):
            evening.send(needed)


def test_every_command_is_played():
    assert COMMANDS.keys() | AT_THE_START == commands.COMMANDS.keys()


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 1))))
def test_an_evening(sample, seed, monkeypatch):
    monkeypatch.setattr(automatic, "_now", count(step=10_000).__next__)  # so that every turn is due
    rng = Random(f"{sample.snapshot.system.key} {seed}")
    evening = Evening(sample, rng)
    if tactics := sample.snapshot.system.has_tactics:
        evening.leave_the_fight_to_the_tactics()
    barred = set() if sample.snapshot.system.first_design() else set(DESIGNING)
    unlikely = {
        *["roll_encounter"] * (sample.snapshot.system.encounter_tables is None),
        *TACTICAL * (not tactics),
    }

    for name in rng.sample(sorted(COMMANDS), len(COMMANDS)):
        if name in barred:
            assert not evening.send(name)
            continue
        insist(evening, name, 1 if name in unlikely else 12)
        evening.settle_questions()
        evening.send(rng.choice(STAPLES))
        if rng.random() < 0.12:
            evening.change_a_site_row()
        if rng.random() < 0.08:
            evening.fell_or_raise_someone()

    evening.calm_down()
    for name in sorted(COMMANDS.keys() - evening.carried_out.keys() - barred - unlikely):
        insist(evening, name, 60)
        evening.settle_questions()
    # These need a question or a request to be open, or a ready character to be gone.
    assert COMMANDS.keys() - evening.carried_out.keys() - barred - unlikely <= {
        *("answer", "answer_search"),
        "cancel_question",
        "take_ready_character",
    }
    for person, name in ((sample.gm, "Gwen"), (sample.owner, "Mo"), (sample.other_player, "Jo")):
        person.does("rename_seat", name=name)
    assert "is added" in add(Table(sample.snapshot.system.key), adventure_of(sample))
    numbers = evening.all_numbers()
    evening.table = Imported(exported(sample.gm))
    assert list(evening.all_numbers().values()) == list(numbers.values())
    assert len(evening.table.snapshot.of(Character)) == len(numbers)
