"""A character's sheet: what a viewer may read of it, its notes and its standing answers."""

from typing import Any

from characters import visibility
from characters.builder.creation import version_of
from characters.cast import glimpse
from characters.inventory import lines_of
from characters.models import Character
from characters.state import figure_of
from characters.visibility import controlled
from rules.engine.clock import spoken
from rules.engine.effects.clauses import printed
from rules.engine.money import spelled
from rules.engine.refusal import Refusal
from rules.engine.state import AnyState
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id, Notes
from tabletop.campaigns.visibility import Viewer


def sheet_context(
    snapshot: Snapshot, viewer: Viewer, character: Character, state: AnyState
) -> dict[str, Any]:
    """As much of a character as the viewer may read."""
    system, figure = snapshot.system, figure_of(snapshot, character)
    controls, reads = visibility.controls(viewer, character), visibility.reads(viewer, character)
    context: dict[str, Any] = {
        "campaign": snapshot.campaign.id,
        "game": system.key,
        "who": glimpse(snapshot, viewer, character),
        "gm": viewer.gm,
        "spectator": viewer.spectator,
        "controls": controls,
        "reads": reads,
        "playable": controls and not character.library,
        "library": character.library,
    }
    if reads:
        context["traits"] = system.traits(state, figure)
        context["effects"] = [
            (
                each,
                printed(each.clauses),
                spoken(each.rounds, each.seconds),
                spoken(each.rounds, each.seconds, exactly=True),
            )
            for each in visibility.effects_seen(viewer, character, figure.effects)
        ]
        context["items"] = lines_of(snapshot, figure.items)
        context |= {
            "money": spelled(system.coins, figure.money),
            "has_money": bool(figure.money),
            "granted": figure.granted,
        }
        context["weight"] = round(sum(max(each.weight, 0) * each.quantity for each in figure.items), 1)
    if controls:
        context["version"] = version_of(snapshot, character) if viewer.gm or character.player else None
        context["notes"] = character.notes
        context["standing"] = [(each, character.standing.get(each.key, "")) for each in system.standing]
    if viewer.gm:
        context |= {"gm_notes": character.gm_notes, "numbers": character.numbers, "owner": character.owner}
        context["temper"] = character.temper if system.has_tactics else None
        context["seats"] = [
            (key, each.name) for key, each in snapshot.of(Seat).items() if not each.is_spectator
        ]
    return context


@command("write_notes", "player")
def write_notes(change: Change, character: Id, text: Notes, was: Notes, gm_only: bool = False) -> None:
    """`was` is the text that the writer started from, so that two writers never overwrite each other."""
    subject = controlled(change.snapshot, change.seat, character)
    if gm_only and not change.seat.is_gm:
        raise Refusal("Only the GM can do that.")
    field = "gm_notes" if gm_only else "notes"
    if (stored := getattr(subject, field)) not in (was, text):
        raise Refusal(
            f"Someone else changed these notes while you typed. They now read: “{stored[:500]}”. "
            "Save again to replace that with yours.",
            was=stored,
        )
    change.save(subject, **{field: text})


@command("set_standing_answers", "player")
def set_standing_answers(change: Change, character: Id, answers: dict[str, str | None]) -> None:
    subject = controlled(change.snapshot, change.seat, character)
    questions = {each.key: each for each in change.snapshot.system.standing}
    if answers.keys() - questions.keys():
        raise Refusal("That question cannot have a standing answer.")
    merged = subject.standing | {key: value and questions[key].read(value) for key, value in answers.items()}
    change.save(subject, standing={key: value for key, value in merged.items() if value})
