"""Running an action at the live table: real randomness, real people to ask, and everything saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from characters.emblems.faces import face_of
from characters.models import Character, Pending
from characters.state import check_free
from encounters import cards
from encounters.loot.piles import burn_dropped
from encounters.maps.effects import apply_effects
from encounters.roll_requests.results import record_after_a_question
from encounters.state import running, save_state, state_of
from rules.engine import fights, storage
from rules.engine.lines import Line
from rules.engine.offers import Action
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, offer_for, resolve, rules_of
from rules.engine.state import AnyState
from rules.engine.tape import Answer, OutOfFaces, Question, Stopped, Tape, Unanswered, preferred
from rules.engine.visibility import is_hidden
from tabletop.campaigns.cards import Card
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import SITE
from tabletop.campaigns.models import Entry, Seat, new_id
from tabletop.campaigns.visibility import ONLOOKERS
from tabletop.log.rolls import Privacy, post_roll, roll_die

FACES = "faces"  # the key of the question that asks for more real dice


@dataclass
class Run:
    """An admitted action, the state that it started from, and its tape so far."""

    action: Action
    state: AnyState
    privacy: Privacy = "public"
    real_dice: bool = False
    faces: list[int] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    unattended: bool = False  # questions that are no player's get their usual answers

    def dump(self, change: Change) -> dict[str, Any]:
        return {
            "action": storage.dump_action(self.action),
            "state": storage.dump_state(change.snapshot.system, self.state, self.action),
            "privacy": self.privacy,
            "real_dice": self.real_dice,
            "faces": self.faces,
            "answers": [list(each) for each in self.answers],
            "unattended": self.unattended,
        }

    @classmethod
    def load(cls, change: Change, data: dict[str, Any]) -> "Run":
        state = storage.load_state(change.snapshot.system, data["state"], state_of(change.snapshot).tables)
        action, answers = storage.load_action(data["action"]), [Answer(*each) for each in data["answers"]]
        # A question can have been open since before its action gained an input.
        unasked = {each.key: each.default for each in offer_for(change.snapshot.system, state, action).inputs}
        action = action._replace(inputs=unasked | dict(action.inputs))
        return cls(
            action,
            state,
            data["privacy"],
            data["real_dice"],
            list(data["faces"]),
            answers,
            data.get("unattended", False),
        )


def perform(change: Change, key: str, actor: str | None = None, **inputs: Any) -> None:
    """Run an action with the GM's authority, as a step of some other command."""
    state = state_of(change.snapshot)
    proceed(change, Run(admit(change.snapshot.system, state, Action(key, actor, inputs, by_gm=True)), state))


def proceed(change: Change, run: Run, entry: Entry | None = None) -> Play[Any, Any] | None:
    """Run from the top, to the end or to the next question. `entry` is its card, if it has stopped before."""
    snapshot = change.snapshot
    cast, now = snapshot.of(Character), state_of(snapshot)

    def standing(question: Question) -> Answer | None:
        if run.privacy == "blind":
            return Answer(question.default)
        asked = cast.get(question.who.id) if question.who else None
        habit = preferred(question, asked.standing.get(question.key)) if asked else None
        if habit is None and run.unattended and not (asked and asked.owner in snapshot.of(Seat)):
            return Answer(question.default)
        return habit

    tape = Tape(run.faces, run.answers, None if run.real_dice else roll_die, standing)
    since = None if now is run.state else now
    try:
        # A new round changes everyone, so it waits for any other open question.
        play = resolve(
            snapshot.system, run.state, run.action, tape, since=since, advance=not snapshot.of(Pending)
        )
    except Stopped as stop:
        _wait(change, run, tape, stop, entry)
        return None
    # An action that must wait, as behind someone who jumps in, rolls nothing, and its faces are not at fault.
    if tape.spare and tape.thrown:
        raise Refusal(f"That is {tape.spare} more than the {len(tape.thrown)} dice that this roll needs.")
    actor = run.state.characters.get(run.action.actor or "")
    rule = rules_of(snapshot.system)[run.action.key] if actor and not is_hidden(actor) else None
    takes_turn = rule and rule.takes_turn and rule.spends_turn
    save_state(change, play.state, turn_taken=bool(takes_turn and not run.action.asked))
    start = next((index for index, line in enumerate(play.lines) if line.kind == "round"), len(play.lines))
    if start or entry:
        changed = {
            key
            for key in _involved(run, play.lines[:start])
            if play.state.characters.get(key) != now.characters.get(key)
        }
        lines = cards.with_any_miss(play)[:start]
        entry = _tell(change, run, tape, lines, entry, _cued(change, lines), changed | play.damage.keys())
    tell_round(change, play.lines[start:])
    apply_effects(change, play, entry)
    burn_dropped(change, play.elapsed)
    if entry:
        record_after_a_question(change, entry)
    return play


def tell_round(change: Change, lines: Sequence[Line]) -> None:
    if lines:
        cast = change.snapshot.of(Character)
        change.post(
            "round", cards.in_full(lines, cast) | _cued(change, lines), cards.for_players(lines, cast, None)
        )


def _cued(change: Change, lines: Sequence[Line]) -> Card:
    return {"cued": change.seq} if any(line.cue for line in lines) else {}


def _involved(run: Run, lines: Sequence[Line]) -> set[str]:
    named = (each.id for line in lines for each in line.characters())
    return run.state.characters.keys() & {
        run.action.actor or "",
        run.action.inputs.get("target") or "",
        *named,
    }


def _tell(
    change: Change,
    run: Run,
    tape: Tape,
    lines: Sequence[Line],
    entry: Entry | None,
    marks: Card,
    touched: set[str],
) -> Entry:
    """`touched` are those who are asked or charged something. Their players always get a card."""
    cast, actor = change.snapshot.of(Character), run.state.characters.get(run.action.actor or "")
    felt = [each for key, each in run.state.characters.items() if key in touched and not is_hidden(each)]
    card = cards.in_full(lines, cast) | marks
    shown = cards.for_players(lines, cast, actor, felt=bool(felt or (entry and entry.shown)))
    if actor and actor.id in cast:
        card["face"] = list(face_of(ONLOOKERS[True], cast[actor.id]))
        if shown and not is_hidden(actor):
            shown["face"] = list(face_of(ONLOOKERS[False], cast[actor.id]))
    if shown and cards.stranger_in(lines, actor):
        card["privacy"] = f"Players read “{shown['lines'][0]['text']}”, and nothing of the hidden side"
    entry = post_roll(
        change,
        "roll" if any(line.roll for line in lines) else "ruling",
        card,
        shown and shown | marks,
        privacy=run.privacy,
        thrown=None if run.real_dice else tape.thrown,
        entry=entry,
        roller=cast[actor.id].owner if actor and run.action.asked else "",
    )
    for each in felt if entry.audience else ():
        if (
            (owner := cast[each.id].owner)
            and owner not in entry.audience
            and not change.snapshot.of(Seat).get(owner, SITE).is_gm
        ):
            told = cards.for_one_player(lines, cast, each)
            change.post("ruling", told if "state" in marks else told | marks, told, audience=[owner])
    return entry


def _wait(change: Change, run: Run, tape: Tape, stop: Stopped, entry: Entry | None) -> None:
    cast = change.snapshot.of(Character)
    if isinstance(stop, OutOfFaces):
        words = (f"Roll {stop.draw} and type the face of each die.",)
        question = Question(FACES, run.state.characters.get(run.action.actor or ""), words, (), "")
    else:
        assert isinstance(stop, Unanswered)
        question = stop.question
    asked = {question.who.id} if question.who else set()
    involved = _involved(run, stop.lines) | asked
    locked = [key for key in cast if key in involved]
    for key in locked:
        check_free(change, cast[key])
    change.ruling = change.undoable  # only for what came before, such as a walk
    with change.for_good():
        entry = _tell(change, run, tape, stop.lines, entry, {"state": "waiting"}, asked)
    asking = {
        "key": question.key,
        "who": question.who.id if question.who else "",
        "text": cards.spoken(question.words, cast, gm=True),
        "shown": cards.spoken(question.words, cast, gm=False),
        "choices": [list(choice) for choice in question.choices],
        "note": question.note,
        "stakes": question.stakes,
        "picks": [[[list(die) for die in dice], ticked] for dice, ticked in question.picks],
    }
    change.create(
        Pending(entry=entry.uid, token=new_id(), locked=locked, question=asking, run=run.dump(change))
    )


def settle(change: Change) -> None:
    """Begin the next round, if something other than an action has ended this one."""
    if running(change.snapshot) and not change.snapshot.of(Pending):
        play = Play(
            change.snapshot.system,
            state_of(change.snapshot).copy(),
            Action("next_round", by_gm=True),
            Tape(fresh=roll_die),
        )
        fights.advance(change.snapshot.system, play)
        save_state(change, play.state)
        tell_round(change, play.lines)
        burn_dropped(change, play.elapsed)
