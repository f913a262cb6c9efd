"""An evening of random commands from every kind of seat, with what must hold checked after each."""

import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count

from characters import visibility
from characters.gear.admin_changes import spread_table_change
from characters.gear.catalogue import catalogue
from characters.models import Character, Pending
from encounters.maps.layout import loose_ends
from encounters.maps.models import Door, Scene, Token
from encounters.maps.whereabouts import in_play, private_scene
from encounters.state import state_of
from rules.engine import fights
from rules.engine.refusal import Refusal
from rules.engine.resolve import rules_of
from rules.models import model_for
from tabletop.campaigns import commands, snapshot
from tabletop.campaigns.models import Entry, Seat, new_id
from tabletop.journal.models import Handout
from tests.support.loot import all_things, in_library
from tests.support.pages import downloads
from tests.support.play import game_state
from tests.support.random_commands import COMMANDS, NOBODY, Picker
from tests.support.table import Person

SECRET = re.compile(r"Zq\d+x", re.IGNORECASE)
# What a character does, and so needs them to be able, with the field that names them.
PERFORMED = {
    "add_item",
    "drop_item",
    "light_item",
    *("take", "put"),
    "give",
    "adjust_money",
    "move_tokens",
    "swing_door",
    "take_stairs",
    "act",
    "revise_character",
}
MOVES_THINGS = {"take", "put", "give", "drop_item", "split_money"}
KEEPS_NUMBERS = {"hide_row", "save_row"}
PLAYERS_DIALOGS = ("people", "handouts", "page_bin", "choose_character", "tables", "tray", "menu")


class Evening:
    def __init__(self, table, rng):
        self.table, self.rng, self.numbers, self.turns = table, rng, count(), count()
        self.carried_out = Counter()
        self.may_know = defaultdict(set)  # secret words and ids, by seat
        table.gm.does("open_spectator_link")
        table.spectator = Person(table, list(table.snapshot.of(Seat).values())[-1])
        table.co_gm = table.join("Cora")
        table.gm.does("set_role", seat=table.co_gm.id, role="gm")
        table.co_gm.reload()
        self.players = [table.owner, table.other_player, table.spectator]

    # What the commands are made from

    def secret(self, *confidants):
        word = f"Zq{next(self.numbers)}x"
        self.entrust(word, *confidants)
        return word

    def entrust(self, text, *people):
        for person in people:
            self.may_know[person.id] |= {word.lower() for word in SECRET.findall(text)}

    def secret_roll(self):
        rolls = Entry.objects.filter(campaign=self.table.id, kind="roll").exclude(audience="")
        return rolls.order_by("id").values_list("uid", flat=True).last() or NOBODY

    def new_name(self, table):
        """Usually new, and sometimes one that something else has."""
        others = [
            name
            for key, rows in catalogue(self.table.snapshot).listed.items()
            for name in rows
            if key != table
        ]
        return (
            self.rng.choice(["Rope", "Dodge", self.rng.choice(others)])
            if self.rng.random() < 0.3
            else f"Renamed {next(self.numbers)}"
        )

    @property
    def holder(self):
        now = self.table.snapshot
        holder = fights.holder(now.system, state_of(now))
        return holder and holder.id

    # Steps

    def send(self, name, sender=None):
        """One command, by anyone unless a sender is named. True if it was carried out."""
        table, rng, found = self.table, self.rng, commands.COMMANDS[name]
        likely = [table.gm, table.gm, table.co_gm] + [table.owner, table.other_player] * 3 * (
            found.who == "player"
        )
        sender = sender or rng.choice(likely if rng.random() < 0.9 or found.who == "site" else table.people)
        fields, key = json.loads(json.dumps(COMMANDS[name](Picker(self, sender)))), new_id()
        undoing = found.ruling and rng.random() < 0.3
        before, rows = table.snapshot, undoing and game_state(table)
        numbers = name in KEEPS_NUMBERS and self.all_numbers()
        seat = before.of(Seat)[sender.id]

        def run():
            commands.run(table.id, seat, name, fields, key, trusted=True)

        try:
            run()
        except Refusal:
            assert table.snapshot.seq == before.seq
            return False
        self.carried_out[name] += 1
        self.last = f"{seat.name} sent {name} {fields}"
        assert not seat.is_spectator, self.last
        if name == "reveal":
            self.entrust(Entry.objects.get(uid=fields["entry"]).text, *self.players)
        if not seat.is_gm:
            self.check_that_they_could(before, seat, name, fields)
        if name in KEEPS_NUMBERS:
            assert self.all_numbers() == numbers, self.last
        if name in MOVES_THINGS and state_of(before).clock == state_of(table.snapshot).clock:
            assert all_things(table.snapshot) == all_things(before) or in_library(before, fields), self.last
        if name == "undo":
            self.check_nothing_is_uncovered(before)
        self.check_screens()
        assert not loose_ends(table.snapshot), self.last
        if rng.random() < 0.2:
            after = table.snapshot.seq
            run()
            assert table.snapshot.seq == after, f"Done twice: {self.last}"
        if undoing and table.snapshot.history.done[:1] != before.history.done[:1]:
            self.check_undo(rows)
        return True

    def change_a_site_row(self):
        """The host renames, retires or deletes a row that is in play."""
        picked, numbers = Picker(self, self.table.gm).row, self.all_numbers()
        system, now = self.table.snapshot.system, self.table.snapshot
        rows = model_for(system, system.table(picked["table"])).objects
        if (row := rows.filter(key=catalogue(now).keys[picked["table"]].get(picked["row"])).first()) is None:
            return
        name, fate = self.new_name(picked["table"]), self.rng.choice(["rename"] * 4 + ["retire", "delete"])
        if fate == "delete":
            row.delete()
        elif fate == "retire" or not rows.filter(name=name).exists():
            row.retired, row.name = (True, row.name) if fate == "retire" else (row.retired, name)
            row.save()
        spread_table_change(system)
        self.last = f"The host chose to {fate} {picked} ({name})"
        assert self.all_numbers() == numbers, self.last
        self.check_screens()

    def fell_or_raise_someone(self):
        gm, now = self.table.gm, self.table.snapshot
        key = self.rng.choice(
            [key for key, each in now.of(Character).items() if each.owner and not each.library] or [NOBODY]
        )
        if figure := state_of(now).characters.get(key):
            for pool in now.system.pools(figure):
                if pool.vital:
                    gm.acts("set_pool", key, pool=pool.key, value=pool.most if now.system.down(figure) else 0)
            self.last = f"The GM felled or raised {figure.name}"
            self.check_screens()

    def leave_the_fight_to_the_tactics(self):
        """While there is sure to be one, with two sides."""
        gm = self.table.gm
        for name in ("play_turn", "play_suggestion", "play_due_turn", "give_up_autoplay"):
            for _ in range(30):
                self.send("start_autoplay", gm)
                done = self.send(name, gm)
                self.settle_questions()
                if done:
                    break
                self.send("play_turn", gm)
                self.settle_questions()

    def settle_questions(self):
        while self.table.snapshot.of(Pending):
            if not self.send("cancel_question" if self.rng.random() < 0.25 else "answer"):
                self.send("cancel_question", self.table.gm)

    def calm_down(self):
        """End the fight and heal everyone, so that what they stood in the way of can be sent."""
        self.settle_questions()
        gm, now = self.table.gm, self.table.snapshot
        gm.acts("end_fight")
        gm.does("prepare_scene")
        for key, figure in state_of(now).characters.items():
            for pool in now.system.pools(figure):
                if pool.vital:
                    gm.acts("set_pool", key, pool=pool.key, value=pool.most)

    # What must hold

    def all_numbers(self):
        """Every figure on every sheet, and of everything carried, without the names."""
        now = self.table.snapshot
        state, found = state_of(now), {}
        for key in now.of(Character):
            figure = self.table.figure(key)
            traits = now.system.traits(state, figure)
            # BIND's spells are not the character's own: its sheet lists whatever the table has.
            sections = [each for name, each in traits.items() if (now.system.key, name) != ("bind", "Spells")]
            rows = (item.row.model_dump(exclude={"name"}) for item in figure.items if item.row)
            found[key] = (
                [sorted(trait.value for trait in each) for each in sections],
                list(rows),
                len(figure.items),
            )
        return found

    def check_that_they_could(self, before, seat, name, fields):
        """A player changes nobody by way of a character who is down, outside the fight, or waiting for their turn."""
        system, state, after = before.system, state_of(before), self.table.snapshot
        own = [state.characters[key] for key, each in before.of(Character).items() if each.owner == seat.id]
        changed = {key for key, figure in state.characters.items() if figure != self.table.figure(key)}
        if name == "answer" or fields.get("action") == "rest":
            return
        moved = [
            each
            for each in after.of(Token).values()
            if each.at != getattr(before.of(Token).get(each.id), "at", None)
        ]
        swung = [each for each in after.of(Door).values() if each.open != before.of(Door)[each.id].open]
        # In Freeform a player keeps their own bars and ticks, even while down.
        keeping = name == "revise_character" or (
            system.key == "freeform" and fields.get("action") in ("set_pool", "tick")
        )
        if all(map(system.down, own)) and not keeping:
            assert [*changed, *moved, *swung] == [], self.last
        if not any(map(state.fighting, own)):
            assert not changed & {each.id for each in state.combatants()}, self.last
        if name not in PERFORMED or not (changed or moved or swung):
            return
        named = (
            fields.get("actor")
            or fields.get("character")
            or (moved and name == "move_tokens" and moved[0].character)
        )
        doers = [each for each in own if each.id == named] if named else own
        holder = fights.holder(system, state)
        needs_turn = name != "act" or rules_of(system)[fields["action"]].takes_turn
        waiting = [each.id for each in state.combatants() if needs_turn and holder not in (None, each)]
        when_down = name == "act" and rules_of(system)[fields["action"]].when_down
        assert (
            any((when_down or not system.down(each)) and each.id not in waiting for each in doers)
            or name == "revise_character"
        ), self.last
        if name == "revise_character":
            assert not state.fighting(doers[0]), self.last
            assert system.down(doers[0]) == system.down(self.table.figure(named)), self.last

    def check_nothing_is_uncovered(self, before):
        for key, now in self.table.snapshot.of(Character).items():
            if was := before.of(Character).get(key):
                assert now.hidden >= was.hidden, self.last
                assert bool(now.alias) >= bool(was.alias), self.last

    def check_undo(self, rows):
        table, done = self.table, self.last
        latest, private, after = (
            table.snapshot.history.done[0],
            private_scene(table.snapshot),
            game_state(table),
        )
        if table.snapshot.of(Pending) or (private and latest.backstage != private.id):
            return
        table.gm.does("undo", ruling=latest.seq, sure=True)
        self.last = f"Undoing: {done}"
        assert table.co_gm.sends("undo", ruling=latest.seq, sure=True).reason, self.last
        assert game_state(table) == rows, self.last
        self.check_screens()
        table.gm.does("redo", ruling=latest.seq, sure=True)
        assert game_state(table) == after, f"Redoing: {done}"
        self.check_screens()

    def check_screens(self):
        self.check_secrets()
        snapshot.forget(self.table.id)  # as after a restart, so the fresh pages come from the database itself
        # A wrong card stays wrong until it scrolls away, so one person's log is enough each time.
        reader = self.table.people[next(self.turns) % len(self.table.people)]
        for person in list(self.table.people):
            fresh = Person(self.table, person.seat, focus=person.screen.focus, log=person is reader)
            self.table.people.remove(fresh)
            assert person.panels == fresh.panels, self.last
            assert person.feeds == fresh.feeds, self.last
            assert {key: person.cards.get(key) for key in fresh.cards} == fresh.cards, self.last

    def check_secrets(self):
        """A secret word, or an NPC's id, reaches only those to whom it has been opened at some time."""
        now = self.table.snapshot
        cast, scenes = now.of(Character), [now.get(Scene, key) for key in in_play(now)]
        opened = [each.known_as for each in cast.values() if visibility.in_the_open(each)]
        opened += [
            each.label for each in now.of(Token).values() if each.scene in in_play(now) and not each.hidden
        ]
        opened += [scene.name for scene in scenes if scene.named]
        self.entrust(" ".join(opened), *self.players)
        links = [now.campaign.invite or NOBODY, *(each.secret for each in now.of(Seat).values())]
        for person in self.players:
            known = self.may_know[person.id]
            known |= {key for key, each in cast.items() if visibility.in_the_open(each)} | {*in_play(now)}
            for page in now.of(Handout).values():
                if page.everyone or person.id in (page.keeper, *page.readers):
                    text = (
                        page.text
                        if person.id == page.keeper
                        else re.sub(r"%%.*?%%|\[!secret\]\n.*", "", page.text)
                    )
                    self.entrust(f"{page.title} {text}", person)
            sent = person.everything + self.what_they_can_open(person)
            person.received.clear()
            closed = [key for key in (*cast, *now.of(Scene)) if key not in known]
            leaked = {word.lower() for word in SECRET.findall(sent)} - known | {
                each for each in closed + links if each in sent
            }
            assert not leaked, f"{person.seat.name} was sent {leaked}. {self.last}"

    def what_they_can_open(self, person):
        pick, read = Picker(self, person), []
        person.looks_at(sheet=pick.any(Character))
        attempts = [
            lambda: person.opens(self.rng.choice(PLAYERS_DIALOGS)),
            lambda: person.opens("handout", handout=pick.any(Handout)),
            lambda: person.fetches(f"/t/{person.table.id}/pages/", search="zq").text,
            lambda: person.asks("find", words="zq", actor=pick.own or ""),
            lambda: repr(downloads(person)),
            lambda: person.opens("offer", action="attack", actor=pick.own),
            lambda: person.opens("loot", holder=pick.holder),
            lambda: person.opens("part_with", character=pick.own),
            lambda: person.fetches(f"/t/{person.table.id}/log/", words="zq").text,
        ]
        with suppress(Refusal):
            read.append(self.rng.choice(attempts)())
        return str(read) + person.everything
