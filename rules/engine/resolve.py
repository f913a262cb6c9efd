"""The one way in which an action is checked and run, whoever supplies the dice."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rules.engine import effects, fights, gate
from rules.engine.effects import by_hand
from rules.engine.encounter_rules import EncounterRules
from rules.engine.offers import Action, Offer
from rules.engine.overruling import Overruling
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.state import AnyCharacter, AnyState, S, State, T
from rules.engine.system import AnySystem, Rule, System, TableRule
from rules.engine.tape import Dice, Stopped
from rules.engine.visibility import is_hidden, without_hidden


def shared_rules(system: AnySystem) -> dict[str, Rule[Any, Any]]:
    return Overruling(system).rules() | EncounterRules(system).rules()


@lru_cache(1024)  # each design is a system
def rules_of(system: AnySystem) -> Mapping[str, Rule[Any, Any]]:
    """A system's own rules, then those that all share."""
    shared = shared_rules(system)
    return {**system.rules, **{key: rule for key, rule in shared.items() if key not in system.rules}}


@lru_cache(1024)
def table_rules_of(system: AnySystem) -> Mapping[str, TableRule[Any, Any]]:
    return {**EncounterRules(system).table_rules(), **system.table_rules, **by_hand.TABLE_RULES}


def offer_for(system: AnySystem, state: AnyState, action: Action) -> Offer:
    """The offer that an action answers. It is barred if its character cannot take it now."""
    if action.actor is None:
        table_rule = table_rules_of(system).get(action.key)
        if table_rule and not action.by_gm:
            raise Refusal("Only the GM can do that.")
        if table_rule is None or (offer := table_rule.offer(state)) is None:
            raise Refusal("That cannot be done now.")
        return _in_time(state, table_rule, offer)
    actor, rule = state.characters.get(action.actor), rules_of(system).get(action.key)
    if actor is None:
        raise Refusal("That character is not at the table.")
    if rule and rule.gm_only and not action.by_gm:
        raise Refusal("Only the GM can do that.")
    if rule is None or (offer := rule.offer(state, actor)) is None:
        lacking = f": it needs {rule.needs}" if rule and rule.needs else ""
        raise Refusal(f"{actor.name} cannot do that now{lacking}.")
    if not action.by_gm:
        offer = offer._replace(inputs=tuple(without_hidden(state, each) for each in offer.inputs))
    if action.asked:
        offer = offer._replace(barred="")  # it is free, so having nothing left to spend is no bar
    return gate.gated(system, state, actor, rule, offer, by_gm=action.by_gm or action.asked)


def outlines_for(
    system: AnySystem,
    state: AnyState,
    actor: AnyCharacter,
    *,
    by_gm: bool,
    overrules: bool,
    main: bool = False,
) -> dict[str, Offer]:
    """A character's own offers, or the GM's overrules, to draw buttons from: all, or the `main` ones.

    Inputs still name the hidden.
    """
    return {
        key: gate.gated(system, state, actor, rule, offer, by_gm=by_gm)
        for key, rule in rules_of(system).items()
        if rule.listed and rule.gm_only == overrules and (by_gm or not overrules)
        if (offer := (rule.outline or rule.offer)(state, actor)) and offer.main >= main
    }


def table_outlines(system: AnySystem, state: AnyState) -> dict[str, Offer]:
    """What the GM can do to the whole table."""
    offers = ((key, rule, rule.offer(state)) for key, rule in table_rules_of(system).items())
    return {key: _in_time(state, rule, offer) for key, rule, offer in offers if offer}


def _in_time(state: AnyState, rule: TableRule[Any, Any], offer: Offer) -> Offer:
    return (
        offer._replace(barred=gate.NO_TIME) if rule.takes_time and state.fight and state.fight.live else offer
    )


def admit(system: AnySystem, state: AnyState, action: Action) -> Action:
    """Check an action against its offer, and fill in the inputs that it left out."""
    offer = offer_for(system, state, action)
    _explain_target(system, state, action, offer)
    inputs = offer.read(action.inputs, by_gm=action.by_gm or action.asked)
    if action.ground and action.actor and not action.by_gm:
        target = inputs.get("target") or action.actor
        if rules_of(system)[action.key].needs_reach and target not in (
            action.actor,
            *action.ground.in_reach,
        ):
            raise Refusal(f"{state.characters[target].name} is out of reach. Move next to them first.")
        inputs |= {each.key: each.default for each in offer.inputs if each.measured}
    return action._replace(inputs=inputs)


def _explain_target(system: AnySystem, state: AnyState, action: Action, offer: Offer) -> None:
    """The usual reasons that a target is not on offer, which the offer itself cannot name."""
    target = state.characters.get(str(action.inputs.get("target")))
    if target is None or is_hidden(target) or offer.barred or action.actor is None:
        return
    if any(each.key == "target" and target.id not in each.among for each in offer.inputs):
        actor = state.characters[action.actor]
        if state.fighting(target) and not state.fighting(actor) and not action.by_gm:
            raise Refusal(gate.must_join(state, actor))
        if system.down(target):
            raise Refusal(f"{target.name} is {system.health(target).word}, and cannot be the target of that.")


def resolve(
    system: System[S, T],
    state: State[S, T],
    action: Action,
    dice: Dice,
    *,
    since: State[S, T] | None = None,
    advance: bool = True,
) -> Play[S, T]:
    """Run an admitted action on a copy of `state`. The finished `Play` is the outcome.

    `since` is the table as it stands now, when `state` is the older one in which a question was put.
    `advance` begins the next round once this one is over.
    """
    play = Play(system, state.copy(), action, dice)
    try:
        taken = act(system, play)
        if since is not None:
            play.state = _carry_over(state, play.state, since)
        conclude(system, play, taken=taken, advance=advance)
    except Stopped as stop:
        stop.lines = play.lines
        raise
    return play


def act(system: System[S, T], play: Play[S, T]) -> bool:
    """The action itself, in place. True if it took a combatant's turn."""
    action, state = play.action, play.state
    if action.actor is None:
        table_rules_of(system)[action.key].perform(play)
        return False
    rule, actor = rules_of(system)[action.key], state.characters[action.actor]
    takes_turn = rule.takes_turn and not action.asked and state.fighting(actor)
    if takes_turn and system.turns.interrupted(play, actor):
        return False
    _perform(play, rule, actor)
    return takes_turn and rule.spends_turn


def _perform(play: Play[Any, Any], rule: Rule[Any, Any], actor: AnyCharacter) -> None:
    """With the ends that an action puts to effects."""
    start = len(play.lines)
    if rule.takes_turn and rule.listed and not (rule.idle or play.action.asked):
        for bearer in play.state.characters.values():
            if bearer.effects:
                effects.end(
                    play, bearer, lambda each: each.ends == "if its source acts" and each.source == actor.id
                )
    spent = [each for each in actor.effects if each.ends == "after a roll" and rule.rolls]
    heading = len(play.lines)
    try:
        rule.perform(play, actor)
    finally:
        if start < heading < len(play.lines):  # the action's own first line heads its card
            play.lines.insert(start, play.lines.pop(heading))
    if spent:
        # By identity, since this very roll may have given a fresh one of the same name.
        effects.end(play, actor, lambda each: any(each is old for old in spent))


def conclude(system: System[S, T], play: Play[S, T], *, taken: bool, advance: bool) -> None:
    """What follows an action, in place: the turn passes, those who fled are gone, the round may end."""
    state = play.state
    if state.fight is None:
        return
    if taken and (actor := play.action.actor) in state.fight.seating:
        system.turns.acted(play, state.characters[actor])
        if not system.turns.goes_on(state.characters[actor]):
            fights.uncall(state.fight, actor)
    elif _has_struck_into_the_fight(system, play):
        newcomer = state.characters[play.action.actor or ""]
        play.say(newcomer, " joins the fight")
        fights.join(system, play, [newcomer])
        system.turns.skip(play, newcomer)
    for key in play.leaving:
        fights.leave(system, play, state.characters[key])
    if advance:
        fights.advance(system, play)


def _has_struck_into_the_fight(system: AnySystem, play: Play[Any, Any]) -> bool:
    state, action = play.state, play.action
    actor = state.characters.get(action.actor or "")
    if actor is None or state.fighting(actor) or system.down(actor) or rules_of(system)[action.key].gm_only:
        return False
    struck = {action.inputs.get("target"), *play.damage}
    return any(each.id in struck for each in state.combatants())


def _carry_over(before: State[S, T], after: State[S, T], now: State[S, T]) -> State[S, T]:
    merged = now.copy()
    merged.clock += after.clock - before.clock
    for key, character in after.characters.items():
        if character != before.characters[key]:
            if key not in merged.characters:
                raise Refusal(f"{character.name} has left the table. The GM can cancel this roll.")
            merged.characters[key] = character
    return merged
