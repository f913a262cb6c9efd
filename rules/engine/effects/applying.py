"""Putting an effect on a character, doing what it does at once, and taking it off again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rules.engine import clock, lamps
from rules.engine.damage import Harm, deal
from rules.engine.dice import Roll
from rules.engine.effects.clauses import (
    END,
    RADII,
    Clause,
    filled_in,
    formula,
    has_dice,
    number,
    printed,
    read,
    written,
)
from rules.engine.effects.in_force import by_word
from rules.engine.lines import Term, measure
from rules.engine.offers import NOTHING
from rules.engine.play import Play, Shove
from rules.engine.refusal import Refusal
from rules.engine.state import AnyCharacter, Effect

AnyPlay = Play[Any, Any]

MOST_EFFECTS = 40
CONDITIONS = "conditions"  # the key of every game's table of usual conditions


def apply(
    play: AnyPlay,
    target: AnyCharacter,
    effect: Effect,
    variables: Mapping[str, int] = NOTHING,
    *,
    lasts: bool = True,
) -> None:
    """Do what happens at once, and put the rest on the target in place of any effect of that name.

    Amounts can name the target's own `Sheet.variables`, and `variables`. With no clause that lasts, and unless it
    is a bare reminder, nothing stays.
    """
    known, is_act = {**target.sheet.variables, **variables}, play.system.vocabulary.is_act
    at_once: list[Clause] = []
    lasting: list[Clause] = []
    for clause in read(effect.clauses):
        amount = clause.amount if clause.word == END else filled_in(clause.amount, known)
        if amount and clause.word != END and not has_dice(amount):
            amount = f"{number(amount):{'' if clause.way or is_act(clause.word) else '+'}}"
        now = is_act(clause.word) and not (clause.each or clause.condition)
        (at_once if now else lasting).append(clause._replace(amount=amount))
    source = play.state.characters.get(effect.source)
    with play.concerning(target):
        for clause in at_once:
            act(play, target, clause, effect.name, source, target if effect.shown_to != "all" else None)
        if lasts and (lasting or not at_once):
            _put(play, target, effect._replace(clauses=written(lasting)))


def _put(play: AnyPlay, target: AnyCharacter, effect: Effect) -> None:
    others = [each for each in target.effects if each.name.casefold() != effect.name.casefold()]
    if len(others) >= MOST_EFFECTS:
        raise Refusal(f"Someone can be under at most {MOST_EFFECTS} effects. End one first.")
    span = f" for {clock.spoken(effect.rounds, effect.seconds)}" if effect.rounds or effect.seconds else ""
    _tell(
        play,
        target,
        effect,
        f" is under {effect.name}{span}" if effect.source else f" is {effect.name}{span}",
    )
    if effect.clauses:
        with play.secretly_if(effect.shown_to == "bearer", target):
            play.aside(target, printed(effect.clauses))
    with keeping_wounds(play, target):
        target.effects = (*others, effect)
    play.system.came_under(play, target)


def _tell(play: AnyPlay, bearer: AnyCharacter, effect: Effect, words: str) -> None:
    if effect.shown_to == "all":
        play.say(bearer, words)
    else:
        with play.secretly_if(effect.shown_to == "bearer", bearer):
            play.aside(bearer, bearer, words)


def condition(play: AnyPlay, name: str) -> Effect:
    """The usual condition of that name, in whatever letter case, or else a bare reminder."""
    rows = (*play.state.tables.get(CONDITIONS, NOTHING).values(), *play.system.shipped[CONDITIONS].values())
    row = next((each for each in rows if each.name.casefold() == name.casefold()), None)
    return Effect(row.name, clauses=getattr(row, "effects", "")) if row else Effect(name)


def end(play: AnyPlay, bearer: AnyCharacter, which: Callable[[Effect], object]) -> None:
    if over := [each for each in bearer.effects if which(each)]:
        for each in over:
            _tell(
                play,
                bearer,
                each,
                f" is no longer under {each.name}" if each.source else f" is no longer {each.name}",
            )
        with keeping_wounds(play, bearer):
            bearer.effects = tuple(each for each in bearer.effects if each not in over)


def called(word: str) -> Callable[[Effect], bool]:
    """For `end`: the effects that have this name, this state, or this radius."""
    return lambda effect: (
        word.casefold()
        in (
            effect.name.casefold(),
            *(each.word for each in read(effect.clauses) if not each.amount or each.word in RADII),
        )
    )


@contextmanager
def keeping_wounds(play: AnyPlay, character: AnyCharacter) -> Iterator[None]:
    """If a maximum moves, health stays as far below it as it was. Other pools only stay within theirs."""
    before = play.system.pools(character)
    yield
    for old, new in zip(before, play.system.pools(character), strict=True):
        if new.most != old.most:
            held = character.pools[new.key] + (new.start - old.start) * new.vital
            play.change(character, new.key, new.label, new.clamp(held))
            play.system.pool_changed(play, character, hurt=False)


def trigger(play: AnyPlay, bearer: AnyCharacter, moment: str, target: AnyCharacter) -> None:
    """Do to `target` each act of the bearer's that waits for this moment, as in "fatigue: 1d6 if it grabs"."""
    for word, found in by_word(bearer).items():
        for name, clause, _ in found:
            if clause.condition == moment and not clause.each and play.system.vocabulary.is_act(word):
                act(play, target, clause, name, bearer, secret_of=bearer)


def act(
    play: AnyPlay,
    target: AnyCharacter,
    clause: Clause,
    name: str,
    source: AnyCharacter | None,
    secret_of: AnyCharacter | None = None,
) -> None:
    """With `secret_of`, the name is as secret as that character's sheet, so it cannot head a roll."""
    if clause.word == END:
        end(play, target, called(clause.amount))
        if clause.amount == "light":
            lamps.douse(play, target)
        return
    roll = play.roll(formula(clause.amount)) if has_dice(clause.amount) else None
    if roll and secret_of:
        play.aside(secret_of, secret_of, f": {name}")
        name = clause.word.capitalize()
    if clause.word in ("damage", "wounds"):
        stopped = clause.word == "damage"
        flat = () if roll else (Term(name, number(clause.amount), secret_of),)
        label = f"{name} ({formula(clause.amount)})" if roll else ""
        deal(play, target, Harm(roll, flat, label, source, armour=stopped, luck=stopped))
        return
    amount = rolled(play, target, name, roll) if roll else number(clause.amount)
    if clause.word == "healing":
        heal(play, target, amount)
    elif clause.word != "push":
        play.system.acts[clause.word](play, target, amount)
    elif source and source is not target and amount > 0:
        play.say(target, f" is pushed {measure(amount, play.system.unit)}")
        play.on_the_map.append(Shove(target.id, source.id, amount))


def rolled(play: AnyPlay, about: AnyCharacter, label: str, roll: Roll) -> int:
    play.work(about, label, roll, (), roll.value)
    return roll.value


def heal(play: AnyPlay, target: AnyCharacter, amount: int, key: str = "") -> None:
    """By default, the first pool that damage comes off. Healing alone does not raise the dead."""
    pools = (each for each in play.system.pools(target) if each.key == key or (each.vital and not key))
    if (pool := next(pools, None)) and (key or not play.system.dead(target)):
        play.change(target, pool.key, pool.label, pool.clamp(target.pools[pool.key] + max(0, amount)))
        play.system.pool_changed(play, target, hurt=False)


def leave_to_the_gm(play: AnyPlay, name: str, text: str, targets: Iterable[AnyCharacter], lasts: str) -> None:
    """For a row, or the part of one, that the vocabulary cannot say."""
    play.say(f"{text} The GM rules it.".strip())
    for each in targets:
        label = f"Leave a reminder on {each.name}"
        play.suggest(label, "add_condition", each, {"name": name, "lasts": lasts or clock.UNTIL_ENDED})
