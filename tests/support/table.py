"""A table played in this process, through the same commands, filter and screen as a socket uses."""

import json
from typing import NamedTuple
from urllib.parse import urlencode

from django.test import Client, TestCase
from selectolax.lexbor import LexborHTMLParser

from characters.builder.creation import version_of
from characters.models import Character, Pending
from characters.state import figure_of
from rules.engine.refusal import Refusal
from rules.models import model_for
from tabletop.accounts.links import Links
from tabletop.campaigns import commands
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import current
from tabletop.campaigns.visibility import Viewer
from tabletop.live import handshake
from tabletop.live.patches import ROW
from tabletop.live.registry import DIALOGS, QUERIES, Focus, View, call
from tabletop.live.screen import Screen
from tests.support.factories import CampaignFactory, CharacterFactory, SeatFactory

LINKS = Links("http://testserver")


def text_of(html):
    return " ".join(LexborHTMLParser(html).text(separator=" ").split())


class Reply(NamedTuple):
    reason: str | None  # None if the command was carried out
    result: dict


class Person:
    """Someone with the table open. `panels`, `cards` and `feeds` are their page, kept up by pushes alone."""

    def __init__(self, table, seat, focus=None, *, log=True):
        self.table, self.seat, self.id = table, seat, seat.id
        self.received = []
        self.reload(focus, log=log)
        table.people.append(self)

    def reload(self, focus=None, *, log=True):
        snapshot = self.table.snapshot
        self.seat = snapshot.of(Seat)[self.id]
        self.screen = Screen(self.seat, Viewer.of(self.seat), LINKS)
        self.screen.focus = focus or Focus()
        self.panels, self.cards, self.feeds = {}, {}, {}
        self.receive(snapshot, handshake.latest(snapshot, self.screen.viewer) if log else [])

    def receive(self, snapshot, entries):
        if self.screen.standing(snapshot) != "seated":
            return
        if push := self.screen.update(snapshot, entries, frozenset()):
            self.received.append(push)
        for name, rows in push.get("panels", {}).items():
            had = self.panels.get(name, "").split(ROW)
            self.panels[name] = (
                rows
                if isinstance(rows, str)
                else ROW.join(had[row] if isinstance(row, int) else row for row in rows)
            )
        self.cards |= {each["id"]: each["html"] for each in push.get("log", ())}
        for name, difference in push.get("feeds", {}).items():
            kept = {
                key: thing for key, thing in self.feeds.get(name, {}).items() if key not in difference["drop"]
            }
            self.feeds[name] = kept | dict(difference["set"])

    def sends(self, command, /, command_id="", **fields):
        try:
            return Reply(
                None,
                commands.run(self.table.id, self.seat, command, json.loads(json.dumps(fields)), command_id),
            )
        except Refusal as refusal:
            return Reply(refusal.reason, {})

    def does(self, command, /, **fields):
        """Send a command that must be carried out."""
        reply = self.sends(command, **fields)
        assert reply.reason is None, reply.reason
        return reply.result

    def acts(self, action, actor=None, **inputs):
        return self.sends("act", action=action, actor=actor, inputs=inputs)

    def answers(self, choice, **fields):
        (pending,) = self.table.snapshot.of(Pending).values()
        return self.sends("answer", question=pending.token, choice=choice, **fields)

    def looks_at(self, **focus):
        self.screen.focus = Focus(**focus)
        self.receive(self.table.snapshot, [])

    def views_as(self, other):
        self.screen = Screen(self.seat, Viewer.at(self.table.snapshot, self.seat, other.id), LINKS)

    def opens(self, dialog, /, **fields):
        """The dialog, and after it whatever their browser would go on to fetch for it."""
        html = call(DIALOGS, View(self.table.snapshot, self.screen.viewer, LINKS), {"name": dialog, **fields})
        sources = (each.attributes["hx-get"] for each in LexborHTMLParser(html).css("[hx-trigger=load]"))
        return str(html) + "".join(self.fetches(source).text for source in sources)

    def fetches(self, address, /, **fields):
        """As htmx does, in this person's view of the table."""
        query = self.screen.viewer.query or "?"
        return self.client.get(f"{address}{query}&{urlencode(fields)}", headers={"HX-Request": "true"})

    def asks(self, query, /, **fields):
        return call(QUERIES, View(self.table.snapshot, self.screen.viewer, LINKS), {"name": query, **fields})

    def reads(self, panel):
        return text_of(self.panels[panel])

    @property
    def log(self):
        return [text_of(html) for html in self.cards.values()]

    @property
    def everything(self):
        """All that has been pushed to them."""
        return json.dumps(self.received, ensure_ascii=False, default=dict)

    @property
    def client(self):
        client = Client()
        client.get(f"/seat/{self.seat.secret}/")
        return client


class Table:
    """A campaign with the fixed cast: `gm`, `owner` and `other_player`."""

    def __init__(self, system="bind", *, sample=False):
        self.people = []
        self.id = CampaignFactory(system=system, sample=sample).id
        (seat,) = self.snapshot.of(Seat).values()
        commands.committed.connect(self._push)
        self.gm = Person(self, seat)
        self.gm.does("rename_seat", name="Gwen")
        self.owner, self.other_player = self.join("Mo"), self.join("Jo")

    def _push(self, commit, **signal):
        if commit.snapshot.campaign.id == self.id:
            for person in self.people:
                try:
                    person.receive(*commit)
                except Exception as error:
                    # The signal swallows an Exception, and a page that cannot be drawn must fail the test.
                    raise DrawingFailed from error

    @property
    def snapshot(self):
        return current(self.id)

    def join(self, name):
        return Person(self, SeatFactory(campaign=self.id, name=name))

    def add(self, name, owner=None, *, hidden=False, **sheet):
        """Put a character at the table, written as in a scenario. One with an owner is a player character."""
        owner = owner.id if owner else ""
        return CharacterFactory(campaign=self.id, name=name, owner=owner, hidden=hidden, sheet=sheet).id

    def named(self, name, *, library=False):
        characters = self.snapshot.of(Character).values()
        return next(each.id for each in characters if each.name == name and each.library == library)

    def figure(self, key):
        return figure_of(self.snapshot, self.snapshot.of(Character)[key])

    def edit_site_weapon(self, name, /, **values):
        system = self.snapshot.system
        row = model_for(system, system.table("weapons")).objects.get(name=name)
        vars(row).update(values)
        with TestCase.captureOnCommitCallbacks(execute=True):
            row.save()

    def version_of(self, key):
        return version_of(self.snapshot, self.snapshot.of(Character)[key])


class DrawingFailed(BaseException):
    pass
