"""The search box, and the menu that shares its places."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from rules.systems import KEYS
from tabletop.campaigns.models import Seat
from tabletop.live.registry import View
from tabletop.table import manual
from tabletop.table.finder import SOURCES, Group, Search
from tests.support.pages import written
from tests.support.table import LINKS, Person, Table, text_of


def options(person, words, actor=""):
    return LexborHTMLParser(person.asks("find", words=words, actor=actor)).css("[role=option]")


def names(person, words, actor=""):
    found = (each.css_first("b").text() for each in options(person, words, actor))
    return [name for name in found if not name.startswith("Search the ")]


def follow(person, option):
    about = json.loads(option.attributes["data-opens"])
    return person.opens(about.pop("name"), **about)


def everything(person, actor=""):
    view = View(person.table.snapshot, person.screen.viewer, LINKS)
    return [each for source in SOURCES for each in source(view, Search("", actor))]


def spectator_of(table):
    table.gm.does("open_spectator_link")
    return Person(table, next(each for each in table.snapshot.of(Seat).values() if each.is_spectator))


def test_the_closest_name_comes_first_whatever_its_case_and_accents(table):
    for name in ("Old Zoë", "Mazoel", "Zoëlla", "Zoë"):
        table.add(name)

    assert names(table.owner, "ZOE") == ["Zoë", "Zoëlla", "Old Zoë", "Mazoel"]
    assert names(table.owner, "zo ol") == ["Old Zoë"]
    assert options(table.owner, "zoe")[0].attributes["data-sheet"] == table.named("Zoë")


def test_other_words_for_a_thing_find_it(table):
    table.add("Ada", table.owner)

    assert json.loads(options(table.gm, "initiative")[0].attributes["data-opens"])["action"] == "join_fight"
    assert "NPC library" in names(table.gm, "monster")[:2]
    assert "Time, rest and experience" in names(table.gm, "xp")


def test_a_spell_opens_the_cast_form_for_its_caster_and_its_row_for_anyone_else(table):
    mage = table.add("Mage", table.owner, spheres={"Fire": 2})
    spell = next(
        each.name
        for each in everything(table.owner, mage)
        if "spell" in str(each.does.get("data-opens", {}).get("inputs"))
    )

    form = LexborHTMLParser(follow(table.owner, options(table.owner, spell, mage)[0]))
    row = follow(table.other_player, options(table.other_player, spell, mage)[0])

    assert form.css_first("[name=spell] [selected], [name=spell][checked]").attributes["value"] == spell
    assert spell in LexborHTMLParser(row).css_first("tbody").text()


def test_a_barred_action_says_why_and_does_nothing(db):
    table = Table(sample=True)
    table.owner.does("take_character", character=(ada := table.named("Ada")))

    guard = options(table.owner, "guard", ada)[0]

    assert "It is Wolf’s turn" in guard.text()
    assert not {"data-opens", "data-command"} & guard.attributes.keys()


def test_a_heading_a_setting_and_an_encounter_open_at_their_place(table):
    page = written(table.gm, "## The flooded stair\nWet.", "Crypt")
    for name in ("Toll", "Ambush"):
        table.gm.does("prepare_encounter", name=name)

    def sought(words):
        return (
            LexborHTMLParser(follow(table.gm, options(table.gm, words)[0])).css_first("[data-sought]").text()
        )

    heading = json.loads(options(table.gm, "flooded st")[0].attributes["data-opens"])
    assert heading == {"name": "handout", "handout": page, "heading": "The flooded stair"}
    assert "Vitals Shots" in sought("vitals shots")
    assert "Ambush" in sought("ambush")


def test_words_that_name_nothing_can_be_looked_for_in_the_log(table):
    table.owner.does("say", text="The <b>xyzzy</b> is mine")

    (offer,) = options(table.owner, "<b>xyzzy")

    assert offer.text().strip() == "Search the log for “<b>xyzzy”"
    assert 'value="&lt;b&gt;xyzzy"' in follow(table.owner, offer)


def test_no_secret_is_found_by_a_player_a_spectator_or_a_gm_viewing_as_one(table):
    gm, spectator = table.gm, spectator_of(table)
    lurker = table.add("Zq lurker", hidden=True)
    masked = table.add("Zq duke")
    gm.does("veil", character=masked, alias="A beggar")
    gm.does("keep_in_library", character=masked)
    gm.does("add_scene", name="Zq vault", columns=5, rows=5)
    gm.does("prepare_encounter", name="Zq ambush")
    gm.does("write_random_table", title="Zq omens", text="Rain\nSun")
    for table_key, name in (("weapons", "Zq blade"), ("creatures", "Zq beast")):
        gm.does("save_row", table=table_key, values={"name": name})
    gm.does("hide_row", table="weapons", row="Zq blade", hidden=True)
    written(gm, "## Zq heading", "Zq plans")
    text = (
        "---\naliases: [Zq alias]\n---\n## Open door\n\n> [!secret]\n> ## Zq passage\n\n%%\n## Zq comment\n%%"
    )
    written(gm, text, "Letter", folder="Zq folder", shared=True)
    secrets = {"lurker", "duke", "vault", "ambush", "omens", "blade", "beast", "plans", "heading", "passage"}
    assert {f"Zq {each}" for each in secrets} <= {each.name for each in everything(gm)}

    gm.views_as(table.owner)

    for person in (table.owner, spectator, gm):
        for actor in (lurker, masked):
            known = everything(person, actor)
            assert "zq" not in repr(known).lower()
            assert lurker not in repr(known)
            assert not {each.group for each in known} & {Group.ACTIONS, Group.GM, Group.SETTINGS}
        assert names(person, "zq") == []
        assert names(person, "a beggar")[0] == "A beggar"
        assert names(person, "open door")[0] == "Open door"


def test_an_npc_whom_nobody_has_seen_yet_is_not_found(table):
    scene = table.gm.does("add_scene", name="Cave", columns=5, rows=5)["scene"]
    table.gm.does("bring_in", creature="Wolf", count=1, scene=scene, near=[1, 1])

    assert any("Not yet seen" in each.text() for each in options(table.gm, "wolf"))
    assert "Wolf" not in names(table.owner, "wolf")


def test_a_players_note_is_closed_to_the_gm_even_viewing_as_them(table):
    written(table.owner, "", "Zq diary")

    assert names(table.owner, "zq") == ["Zq diary"]
    assert names(table.gm, "zq") == []
    table.gm.views_as(table.owner)
    assert names(table.gm, "zq") == []


@pytest.mark.parametrize("system", KEYS)
def test_the_menu_has_twelve_entries_at_most_and_search_finds_and_opens_each(db, system):
    table = Table(system, sample=True)

    for person in (table.gm, table.owner, spectator_of(table)):
        entries = LexborHTMLParser(person.opens("menu")).css(".menu > *")
        assert 5 <= len(entries) <= 12
        for name in (each.attributes.get("aria-label") or each.text() for each in entries):
            assert names(person, name)[0] == name
        for place in (each for each in everything(person) if each.group is Group.PLACES):
            if about := dict(place.does.get("data-opens", {})):
                assert text_of(person.opens(about.pop("name"), **about))


def test_each_section_of_the_manual_that_is_found_is_there(table):
    found = [each.does["href"] for each in everything(table.owner) if each.group is Group.MANUAL]

    assert "/manual/playing/#search" in found
    assert not any("rules/amar" in each for each in found)
    for page, _, section in (each.removeprefix("/manual/").partition("/#") for each in found if "#" in each):
        assert f'id="{section}"' in manual._drawn(page)[1]
