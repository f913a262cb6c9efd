"""The GM's random tables."""

from typing import Literal

from encounters.privacy import post_roll
from encounters.runs import roll_die
from rules.engine.refusal import Refusal
from rules.engine.tape import Tape
from tabletop.campaigns import cards
from tabletop.campaigns.cards import Card
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.messages import LONGEST_NOTES, Id, Name, Notes
from tabletop.table.evening.merging import merge
from tabletop.table.evening.models import RandomTable
from tabletop.table.evening.table_text import read
from tabletop.table.view import View, dialog, draw_once

MOST_TABLES = 200


@command("gm")
def write_random_table(change: Change, title: Name, text: Notes, table: Id = "", was: Notes = "") -> Result:
    """With no `table`, it makes one. `was` is the text that the writer started from."""
    if not table:
        if len(change.snapshot.of(RandomTable)) >= MOST_TABLES:
            raise Refusal(f"A campaign holds at most {MOST_TABLES} random tables. Delete some first.")
        table = change.create(RandomTable()).id
    stored = change.snapshot.get(RandomTable, table)
    merged = merge(was, stored.text, text)
    read(merged.text)
    change.save(stored, name=title, text=merged.text)
    return {"opens": {"name": "random_table", "table": table, "clashed": merged.clashed}}


@command("gm")
def delete_random_table(change: Change, table: Id) -> Result:
    change.delete(change.snapshot.get(RandomTable, table))
    return {"opens": {"name": "random_tables"}}


@command("gm")
def roll_random_table(change: Change, table: Id, privacy: Literal["public", "gm"] = "public") -> None:
    stored = change.snapshot.get(RandomTable, table)
    rows, tape = read(stored.text), Tape(fresh=roll_die)
    thrown = tape.roll(rows.dice)
    card: Card = {
        "lines": [
            {"kind": "say", "text": stored.name},
            {"kind": "work", "text": str(rows.dice), "dice": cards.dice_of(thrown), "total": thrown.value},
            {"kind": "verdict", "text": rows.at(thrown.value).text},
        ]
    }
    post_roll(change, "roll", card, card, privacy=privacy, thrown=tape.thrown)


@dialog(gm=True)
def random_tables(view: View) -> str:
    tables = sorted(view.snapshot.of(RandomTable).values(), key=lambda each: each.name.casefold())
    return draw_once("evening/random_tables.html", tables=tuple((each.id, each.name) for each in tables))


@dialog(gm=True)
def random_table(view: View, table: Id, clashed: bool = False) -> str:
    stored = view.snapshot.get(RandomTable, table)
    return draw_once(
        "evening/random_table.html", id=table, title=stored.name, table=read(stored.text), clashed=clashed
    )


@dialog(gm=True)
def random_table_editor(view: View, table: Id = "") -> str:
    stored = view.snapshot.get(RandomTable, table) if table else RandomTable()
    return draw_once(
        "evening/random_table_editor.html",
        id=table,
        title=stored.name,
        text=stored.text,
        longest=LONGEST_NOTES,
    )
