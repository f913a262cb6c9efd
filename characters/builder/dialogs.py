"""Picking a character, and the builder's form."""

from random import Random
from typing import Any

from characters.builder.creation import Kind, SheetForm, assess, draft_for, new_figure, revision
from characters.builder.drafts import Draft, field_name, value_at
from characters.cast import cast
from characters.emblems.faces import Face, emblem_for
from characters.gear.catalogue import catalogue
from characters.models import Character
from characters.state import figure_of
from characters.visibility import controlled
from rules.engine.catalogue import Catalogue
from rules.engine.creation import refit, shipped_cast
from rules.engine.refusal import Refusal
from tabletop.campaigns.validation import Id, Label
from tabletop.live.registry import View, dialog, draw


@dialog("choose_character")
def choose_character(view: View) -> str:
    characters = view.snapshot.of(Character)
    free = [each for each in cast(view.snapshot, view.viewer).values() if each.player and not each.owner]
    present = {each.name for each in characters.values() if each.player}
    written = [each for each in shipped_cast(view.snapshot.system).characters if each.player]
    blurbs = {each.name: each.notes for each in written}
    return draw(
        "characters/builder/choose_character.html",
        campaign=view.snapshot.campaign.id,
        free=[] if view.viewer.gm else [(each, blurbs.get(each.name, "")) for each in free],
        ready=[
            (each.name, each.notes, Face(emblem_for(each.name), "party"))
            for each in written
            if each.name not in present
        ],
        gm=view.viewer.gm,
    )


def _gear_choices(tables: Catalogue, gear: list[str]) -> tuple[list[dict[str, Any]], list[str]]:
    """A list to pick from for each slot, and whatever else `gear` names."""
    slots, others = [], [name for name in gear if name]
    for slot in tables.system.slots:
        rows = {
            row.name: row
            for table in tables.system.tables
            if table.slot == slot
            for row in tables.things(table.key)
        }
        chosen = next((name for name in others if name in rows), "")
        if chosen:
            others.remove(chosen)
        slots.append(
            {"slot": slot, "chosen": chosen, "rows": [(name, row.summary()) for name, row in rows.items()]}
        )
    return slots, others


@dialog("builder")
def builder(
    view: View,
    character: Id | None = None,
    version: str = "",
    kind: Kind = "player",
    title: Label | None = None,
    sheet: SheetForm | None = None,
    gear: list[str] | None = None,
    seed: int | None = None,
) -> str:
    """`title` is the character's name. With a `seed`, the form is filled in at random."""
    snapshot, system = view.snapshot, view.snapshot.system
    tables, options = catalogue(snapshot).tables, snapshot.campaign.options
    subject = controlled(snapshot, view.seat, character) if character else None
    if not view.viewer.gm and (not subject.player if subject else kind != "player"):
        raise Refusal("Only the GM can do that.")
    if seed is not None and subject is None:
        title, rolled, carried = system.builder.random(Random(f"{view.viewer.seat} {seed}"), options, tables)
        draft, gear = Draft(rolled, system.builder.groups(rolled, options, tables), ()), list(carried)
    elif subject and version:
        title, draft, _ = revision(
            snapshot,
            view.seat,
            subject,
            version,
            subject.name if title is None else title,
            sheet or SheetForm(),
        )
    else:
        draft = draft_for(snapshot, view.seat, subject, sheet or SheetForm())
    slots, extras = _gear_choices(catalogue(snapshot), gear or [])
    if subject:
        refit(system, tables, figure := figure_of(snapshot, subject).copy(), draft.sheet)
    else:
        figure = new_figure(snapshot, "", draft.sheet, (gear or [])[:20], player=kind == "player")
    data = draft.sheet.model_dump(mode="json")
    return draw(
        "characters/builder/builder.html",
        character=character,
        version=version,
        kind=kind,
        title=title if title is not None else subject.name if subject else "",
        waived=bool(subject and subject.waived),
        judged=subject.player if subject else kind == "player",
        groups=draft.groups,
        errors=draft.errors,
        assessment=assess(snapshot, view.seat, subject, draft),
        cautions=[] if subject and system.down(figure_of(snapshot, subject)) else system.cautions(figure),
        value=lambda path: value_at(data, path),
        field_name=field_name,
        slots=slots,
        extras=extras,
        gm=view.viewer.gm,
    )
