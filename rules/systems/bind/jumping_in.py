"""What a character says about their turn: jumping in, thinking better of it, and passing."""

from itertools import islice

from rules.engine.offers import Input, Offer
from rules.engine.visibility import in_the_open
from rules.systems.bind.action_points import hindrance, is_called, is_ready
from rules.systems.bind.actions import ACTIONS
from rules.systems.bind.fighter import BindPlay, BindState, Fighter
from rules.systems.bind.spells import LEVEL
from rules.systems.bind.turns import TURNS, drop_claim, name_action, sit_out

ACTION = Input("with", "Action", "choice")
SPELL_LEVEL = LEVEL._replace(label="Level, if a spell", help="")


def _foremost(state: BindState) -> Fighter | None:
    return TURNS.holder(state, in_the_open(state.combatants()))


def _has_the_turn(state: BindState, actor: Fighter) -> bool:
    return state.once(_foremost) is actor


def offer_jump_in(state: BindState, actor: Fighter, most: int | None = None) -> Offer:
    """With at `most` so many actions to choose from."""
    needless = "It is already this character’s turn." if _has_the_turn(state, actor) else ""
    if barred := hindrance(state, actor) or needless:
        return Offer("Jump in", (ACTION,), barred=barred)
    offers = ((key, (rule.outline or rule.offer)(state, actor)) for key, rule in ACTIONS.items())
    open_ones = ((key, f"{offer.label}, {offer.cost}") for key, offer in offers if offer and not offer.barred)
    choices = tuple(islice(open_ones, most))
    if not choices:
        return Offer("Jump in", (ACTION,), barred="This character can only pass.")
    action = ACTION._replace(default=choices[0][0], choices=choices)
    return Offer(
        "Jump in",
        (action, SPELL_LEVEL) if actor.sheet.known_spheres else (action,),
        main=True,
        help="More AP takes the turn at once. On equal AP, the cheaper action goes first.",
    )


def jump_in(play: BindPlay, actor: Fighter) -> None:
    inputs = play.action.inputs
    name_action(play.state, actor, inputs["with"], inputs.get("level", 1))
    verb = "jumps in" if _has_the_turn(play.state, actor) else "is ready to jump in"
    play.say(actor, f" {verb}: {actor.status.claim}, {actor.status.claim_cost} AP")


def offer_hold_back(state: BindState, actor: Fighter) -> Offer | None:
    if actor.status.claim and is_ready(actor):
        return Offer("Hold back", help="Withdraws the action named for jumping in.")
    return None


def hold_back(play: BindPlay, actor: Fighter) -> None:
    play.say(actor, " holds back")
    drop_claim(actor)


def offer_pass(state: BindState, actor: Fighter) -> Offer:
    # Someone given the turn with nothing to spend must still be able to hand it back.
    barred = "" if is_called(state, actor) else hindrance(state, actor)
    return Offer("Pass", barred=barred, main=True, help="No more actions this round. AP is kept for defence.")


def pass_round(play: BindPlay, actor: Fighter) -> None:
    play.say(actor, " passes for the round")
    sit_out(actor)
