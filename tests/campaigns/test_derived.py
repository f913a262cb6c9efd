"""A `@derived` value or a panel that reads a kind of piece which it does not declare would go stale."""

import gc
import inspect
from contextlib import suppress
from dataclasses import replace
from functools import cache
from types import FunctionType

import pytest

from characters.gear.catalogue import unhidden
from characters.models import Character
from encounters.autoplay.turns import suggestion
from encounters.loot.panels import _props_near
from encounters.maps.models import Scene
from encounters.maps.stairs import within_reach
from encounters.maps.whereabouts import characters_on
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import FOLLOW_UPS, LAST_FOLLOW_UPS, SITE
from tabletop.campaigns.models import Campaign, Design, Event, Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.journal.buttons import Reading
from tabletop.journal.models import Handout
from tabletop.live.frames import Frame, frame_for
from tabletop.live.registry import DIALOGS, PANELS, Focus, View
from tabletop.table.finder import find
from tests.support.factories import SceneFactory, TokenFactory
from tests.support.furnished import fields_for, furnish
from tests.support.table import LINKS

REMEMBERED = derived()(print).__code__


needs_of = cache(lambda basis: inspect.getclosurevars(basis).nonlocals)


class Forgetful(dict):
    def __setitem__(self, key, value):
        pass


@pytest.fixture
def reads(monkeypatch):
    """Each derived function that has run, with the kinds that it read without declaring them."""
    found, real = {}, Snapshot.__getattribute__

    def note(snapshot, kind):
        kind = Campaign if kind is Design else kind  # a new design stamps the campaign too
        frame, within = inspect.currentframe(), set()
        while frame := frame.f_back:
            if frame.f_code is REMEMBERED:
                needs = needs_of(frame.f_locals["basis_in"])
                if within & {each.__wrapped__ for each in needs["values_needed"]}:
                    return
                within.add(frame.f_locals["function"])
                declared = needs["stamps_needed"]({each: each for each in snapshot.stamps})
                undeclared = found.setdefault(frame.f_locals["function"], set())
                undeclared |= {Campaign if kind is Design else kind} - (
                    set(declared) if isinstance(declared, tuple) else {declared}
                )

    def watched(snapshot, name):
        if name in ("history", "campaign"):
            note(snapshot, Event if name == "history" else Campaign)
        return real(snapshot, name)

    monkeypatch.setattr(Snapshot, "__getattribute__", watched)
    monkeypatch.setattr(Snapshot, "of", lambda snapshot, kind: note(snapshot, kind) or snapshot.pieces[kind])
    return found


def test_each_derived_value_declares_all_that_it_reads(db, request):
    table = furnish()
    cave = SceneFactory(campaign=table.id)
    TokenFactory(scene=cave, character=table.hero)
    table.gm.does("set_fog", scene=cave.id, fog="sight")
    table.gm.does("build", scene=cave.id, sort="door", line=[0, 0, 0, 1])
    table.gm.does("edit_scene", scene=cave.id, lighting="dark")
    letter = table.gm.does("new_handout", title="Letter", text="[[Nowhere]] ![[map.png]]")["opens"]["handout"]
    table.gm.does("share_handout", handout=letter, everyone=True)
    pin = table.gm.does("pin_page", scene=cave.id, near=[1, 1], handout=letter)["pin"]
    table.gm.does("edit_pin", pin=pin, shown=True)
    table.gm.does("start_autoplay", sides=["foes"])
    snapshot, reads = replace(table.snapshot, memo=Forgetful()), request.getfixturevalue("reads")
    vars(snapshot)["settled"] = Forgetful()

    for person in (table.gm, table.owner):
        for panel in PANELS.values():
            derived(*panel.needs)(panel.draw)(snapshot, person.screen.viewer, Focus(sheet=table.hero))
        Frame(snapshot, person.screen.viewer, Focus(), frozenset(), None)
    for name, (handler, _) in DIALOGS.items():
        with suppress(Refusal):
            handler(View(snapshot, table.gm.screen.viewer, LINKS), fields_for(table, name, handler))
    reading = Reading(snapshot, table.gm.screen.viewer, snapshot.get(Handout, letter))
    reading.html(reading.rendering(reading.page.text).layout())
    DIALOGS["handout"][0](View(snapshot, table.gm.screen.viewer, LINKS), {"handout": letter})
    find(View(snapshot, table.gm.screen.viewer, LINKS), actor=table.hero)
    unhidden(snapshot)
    token = characters_on(snapshot, cave.id)[table.hero]
    within_reach(snapshot, token, token.at)
    _props_near(snapshot, token)
    suggestion(snapshot, table.hero)
    DIALOGS["loot"][0](View(snapshot, table.gm.screen.viewer, LINKS), {"holder": table.named("Wolf")})
    for follow_up in (*FOLLOW_UPS, *LAST_FOLLOW_UPS):
        follow_up(Change(snapshot, SITE, ruling=False))

    everything = {
        each.__wrapped__
        for each in gc.get_objects()
        if type(each) is FunctionType and each.__code__ is REMEMBERED
    }
    ours = {each for each in everything if not each.__module__.startswith(("tests", "builtins"))}
    assert {each.__name__ for each in ours - reads.keys()} <= {
        "log_tools",
        "_outlasting_edits",
        "_props_from_the_left",
    }  # they read no row
    assert {each.__name__: kinds for each, kinds in reads.items() if kinds} == {}


def test_what_a_snapshot_keeps_is_freed_without_the_garbage_collector(db):
    table = furnish()
    for scene in table.snapshot.of(Scene):
        table.gm.does("set_fog", scene=scene, fog="sight")
        table.gm.does("edit_scene", scene=scene, lighting="dark")
    snapshot = replace(table.snapshot, memo={})
    for person in (table.gm, table.owner):
        frame_for(snapshot, person.screen.viewer, Focus(sheet=table.hero), frozenset())
    suggestion(snapshot, table.hero)
    gc.collect()

    del snapshot

    assert gc.collect() == 0


def test_a_missing_declaration_is_caught(table, reads):
    def forgets_seats(snapshot):
        return snapshot.of(Character), snapshot.of(Seat)

    derived(Character)(forgets_seats)(table.snapshot)

    assert reads[forgets_seats] == {Seat}
