"""What each action costs, who may start one, and paying for it."""

from collections.abc import Sequence

from rules.engine.effects.in_force import by_word
from rules.engine.lines import Term, total
from rules.engine.offers import Cost, Offer
from rules.systems.bind.changes import cause, changed, changes
from rules.systems.bind.fighter import BindPlay, BindState, Fighter, attribute, melee_weapon
from rules.systems.bind.gear import Missile, Weapon
from rules.systems.bind.holds import drop_guard

USING_AN_ITEM = 3
COST_WORDS = {"punch": "attack cost"} | {
    action: f"{action} cost" for action in ("attack", "shoot", "cast", "guard", "draw", "reload")
}


def ap_cost(actor: Fighter, action: str, level: int = 1) -> int:
    """`level` is a spell's. Only an effect that sets a cost to 0 can bring it below 1."""
    usual = _usual_cost(actor, action, level)
    if not (found := by_word(actor).get(word := COST_WORDS.get(action, ""))):
        return usual
    free = any(each.clause.way == "=" and not each.value for each in found)
    return max(0 if free else 1, changed(actor, word, usual))


def _usual_cost(actor: Fighter, action: str, level: int) -> int:
    held = actor.weapon
    match action:
        case "attack" if weapon := melee_weapon(actor):
            return weapon.ap_cost
        case "shoot" if isinstance(held, Weapon | Missile):
            return held.ap_cost
        case "reload" if isinstance(held, Missile):
            return held.reload if held.reload_in == "AP" else max(1, actor.status.ap)
        case "cast":
            return max(1, 1 + level - attribute(actor, "wits"))
        case "use_item" | "wear":
            return USING_AN_ITEM
    return 1


def is_ready(fighter: Fighter) -> bool:
    """Able and willing to start an action this round."""
    status = fighter.status
    return (status.ap > 0 or status.owed_action) and not status.passed and fighter.pools["hp"] > 0


def is_called(state: BindState, fighter: Fighter) -> bool:
    return state.fight is not None and fighter.id in state.fight.called


def hindrance(state: BindState, actor: Fighter) -> str:
    """The rule of the round that stops this character from starting any action, if one does."""
    if not state.fighting(actor):
        return ""
    if actor.status.ap < 1 and not actor.status.owed_action:
        return "Starting an action needs at least 1 AP."
    if actor.status.passed and not is_called(state, actor):
        return "A character who has passed waits for the next round, unless the GM gives them the turn."
    return ""


def constraint(state: BindState, actor: Fighter, action: str) -> str:
    """What an effect forbids."""
    if cause(actor, "helpless"):
        return "A helpless character cannot act."
    if cause(actor, "compelled") and state.fighting(actor) and action != actor.status.last_action:
        return "A compelled character can only go on as they were, or pass."
    return ""


def priced(action: str, state: BindState, actor: Fighter, offer: Offer) -> Offer:
    """An action's offer, with what it costs in a fight."""
    if barred := constraint(state, actor, action):
        offer = offer._replace(barred=barred)
    if not state.fighting(actor):
        return offer
    most = least = ap_cost(actor, action)
    if action == "cast":
        most = ap_cost(actor, action, max(actor.sheet.known_spheres.values(), default=1))
    return offer._replace(cost=Cost(least, "AP", most=most), barred=hindrance(state, actor) or offer.barred)


def pay(play: BindPlay, fighter: Fighter, cost: int) -> None:
    if cost and play.state.fighting(fighter):
        status = fighter.status
        status.ap -= cost
        if not status.exerted:
            status.exerted = True
            status.rounds_exerted += 1


def start(
    play: BindPlay, actor: Fighter, *, level: int = 1, times: int = 1, extra: Sequence[Term] = ()
) -> None:
    """Pay for the action under way. Work out the actor's bonuses first: debt counts as it stood before."""
    if play.action.asked:
        return
    action = play.action.key
    if play.state.fighting(actor):
        cost = max(0, ap_cost(actor, action, level) * times + total(extra))
        if extra or by_word(actor):
            usual = _usual_cost(actor, action, level)
            if terms := [*changes(actor, COST_WORDS.get(action, ""), base=usual), *extra]:
                play.work(actor, "AP", None, [Term("usual", usual), *terms], cost)
        pay(play, actor, cost)
        actor.status.last_action, actor.status.run = action, 0
    actor.status.owed_action = False
    if actor.status.guarding:
        drop_guard(play, actor)
