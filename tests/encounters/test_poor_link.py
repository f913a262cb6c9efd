"""What is sent ahead, held back or left out, so that a narrow link is no wait."""

import re

import pytest

from characters import cast
from encounters import forms_ahead
from encounters.maps.models import Token
from rules.engine.refusal import Refusal
from tabletop.live.portions import SMALLEST, Portions
from tabletop.table import page
from tests.support.factories import SceneFactory
from tests.support.table import Person


def edition(person):
    return re.findall(r'data-edition="(.*?)"', person.panels["actions"])


def test_forms_fetched_ahead_are_those_that_would_open(fight):
    fight.add("Lurker", hidden=True)

    forms = fight.owner.asks("forms", actor=fight.ada)

    assert forms["attack"] == fight.owner.opens("offer", action="attack", actor=fight.ada)
    assert "Lurker" not in str(forms)
    assert "attack" not in fight.other_player.asks("forms", actor=fight.bo)
    with pytest.raises(Refusal):
        fight.other_player.asks("forms", actor=fight.ada)


def test_a_great_cast_has_no_forms_ahead(fight, monkeypatch):
    monkeypatch.setattr(forms_ahead, "MOST_TARGETS", 2)
    assert fight.owner.asks("forms", actor=fight.ada) == {}


def test_forms_are_fetched_on_ones_turn_and_again_only_for_other_names(fight):
    first = edition(fight.owner)
    assert first
    assert not edition(fight.other_player)

    fight.add("Lurker", hidden=True)
    fight.gm.acts("damage", fight.brigand, amount=1)
    assert edition(fight.owner) == first

    fight.add("Newcomer")
    assert edition(fight.owner) != first


def test_a_great_cast_is_spoken_as_by_way_of_a_sheet(fight, monkeypatch):
    monkeypatch.setattr(cast, "MOST_VOICES", 1)
    fight.gm.looks_at(voice=fight.ada)
    assert fight.gm.reads("voices") == "As Gwen As Ada As Brigand For anyone else, open their sheet first"
    fight.gm.looks_at(sheet=fight.bo)
    assert "As Bo As Brigand" in fight.gm.reads("voices")


def test_a_long_panel_is_left_to_the_first_push(fight, monkeypatch):
    address = f"/t/{fight.id}/"
    assert fight.gm.panels["tracker"] in fight.gm.client.get(address).text
    monkeypatch.setattr(page, "LONGEST_PANEL", len(fight.gm.panels["tracker"]) - 1)
    assert fight.gm.panels["tracker"] not in fight.gm.client.get(address).text


def test_the_compressed_page_is_padded_and_its_token_masked_afresh(table):
    client, address = table.owner.client, f"/t/{table.id}/"
    packed = [client.get(address, headers={"Accept-Encoding": "gzip"}).content for _ in range(6)]
    tokens = {re.search(r'data-csrf="(\w+)"', client.get(address).text)[1] for _ in range(2)}

    assert len({each.index(b"\0", 10) for each in packed}) > 1  # where gzip's file name ends
    assert len(tokens) == 2


def test_a_map_that_changes_while_it_comes_in_portions_ends_up_whole(fight):
    scene = SceneFactory(campaign=fight.id)
    for _ in range(7):
        fight.gm.does("add_props", scene=scene.id, label="Crate", count=10)
    crates = list(fight.snapshot.of(Token))
    slow = Person(fight, fight.gm.seat)
    slow.screen.frame, slow.screen.portions, slow.feeds = None, Portions(SMALLEST), {}
    slow.receive(fight.snapshot, [])
    had = slow.feeds["battle_map"]
    assert {"scene", crates[0]} <= had.keys()
    assert not set(crates[-2:]) & had.keys()

    fight.gm.does("remove_tokens", tokens=[crates[0], crates[-1]])
    assert slow.received[-1]["feeds"]["battle_map"]["drop"] == [crates[0]]
    fight.gm.does("move_tokens", spots={crates[-2]: [3.5, 3.5]})
    assert crates[-2] in slow.feeds["battle_map"]

    left = []
    while portion := slow.screen.more(None):
        slow.feeds["battle_map"] |= portion["battle_map"]["set"]
        left.append(portion["battle_map"]["left"])
    assert left[0] > left[-1] == 0
    assert slow.feeds == fight.gm.feeds
