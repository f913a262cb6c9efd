"""Making a character, and changing a sheet later."""

import hashlib
import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from characters.drafts import Draft, differences, read_draft
from characters.figures import figure_of, store
from characters.gear import catalogue
from characters.inventory import ItemName
from characters.models import Character
from characters.permissions import controlled
from characters.roster import enrol, from_figure
from rules.engine import casting
from rules.engine.refusal import Refusal
from rules.engine.sheets import Assessment
from tabletop.campaigns import cards
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.messages import Id, Name
from tabletop.campaigns.models import Seat, new_id
from tabletop.campaigns.snapshot import Snapshot

Kind = Literal["player", "npc", "library"]


class SheetForm(BaseModel):
    """Any other key is a field of the builder, named by its path."""

    model_config = ConfigDict(extra="allow")

    entries: dict[str, list[str]] = Field(default_factory=dict)


def version_of(character: Character) -> str:
    written = json.dumps([character.name, character.sheet], sort_keys=True)
    return hashlib.sha256(written.encode()).hexdigest()[:16]


def draft_for(snapshot: Snapshot, seat: Seat, character: Character | None, form: SheetForm) -> Draft:
    options = snapshot.campaign.options
    base = figure_of(snapshot, character).sheet if character else snapshot.system.builder.blank(options)
    return read_draft(snapshot, base, form.model_dump(), gm=seat.is_gm)


def assess(snapshot: Snapshot, draft: Draft) -> Assessment:
    return snapshot.system.builder.assess(draft.sheet, snapshot.campaign.options)


def _check(change: Change, draft: Draft, *, judged: bool) -> None:
    if draft.errors:
        raise Refusal(draft.errors[0])
    if judged and (faults := assess(change.snapshot, draft).faults):
        raise Refusal(f"{faults[0]} The GM can allow a sheet that breaks this.")


@command("player")
def create_character(
    change: Change,
    name: Name,
    sheet: SheetForm,
    kind: Kind = "player",
    gear: tuple[ItemName | Literal[""], ...] = (),
    waived: bool = False,
    hidden: bool = False,
) -> Result:
    snapshot, seat = change.snapshot, change.seat
    if not seat.is_gm and (kind != "player" or waived):
        raise Refusal("Only the GM can do that.")
    draft = draft_for(snapshot, seat, None, sheet)
    _check(change, draft, judged=kind == "player" and not waived)
    figure = casting.create(snapshot.system, new_id(), name, draft.sheet, player=kind == "player")
    casting.outfit(snapshot.system, catalogue(snapshot).tables, figure, filter(None, gear[:20]))
    fields: dict[str, Any] = {"owner": "" if seat.is_gm else seat.id, "hidden": hidden and kind == "npc"}
    enrol(change, [from_figure(change, figure, library=kind == "library", waived=waived, **fields)])
    if not seat.is_gm:
        change.note(f"{seat.name} plays {name}")
    return {"character": figure.id}


@command("player", ruling=True)
def revise_character(
    change: Change, character: Id, version: str, name: Name, sheet: SheetForm, waived: bool | None = None
) -> Result:
    """`version` names the sheet that the form was drawn from. Pools and gear are not part of it."""
    snapshot, seat = change.snapshot, change.seat
    subject = controlled(snapshot, seat, character)
    if not seat.is_gm and (waived is not None or not subject.player):
        raise Refusal("Only the GM can do that.")
    if version != version_of(subject):
        raise Refusal(
            "Someone changed this sheet while you had it open. Close it and edit again to see their change."
        )
    waived = subject.waived if waived is None else waived
    draft = draft_for(snapshot, seat, subject, sheet)
    figure = figure_of(snapshot, subject).copy()
    _check(change, draft, judged=subject.player and not waived and draft.sheet != figure.sheet)
    # Changing the sheet back would otherwise restore the difference.
    if (overdrawn := casting.refit(snapshot.system, figure, draft.sheet)) and not seat.is_gm:
        raise Refusal(
            f"{subject.name} has lost more {overdrawn[0].label} than that sheet has. Recover first, or ask the GM."
        )
    revised = change.save(store(change, figure), name=name, waived=waived)
    if change.images:
        told = cards.sentence(f"{seat.name} changes the sheet of {revised.known_as}")
        changed = differences(draft_for(snapshot, seat, subject, SheetForm()), draft)
        itemised = [cards.CardLine(kind="change", text=each) for each in changed]
        change.post("note", {"lines": told["lines"] + itemised}, told if subject.player else None)
    return {"character": subject.id}
