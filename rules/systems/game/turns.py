"""Descending Dexterity, with rolled ties and held actions."""

from collections.abc import Sequence

from rules.engine.dice import Sum
from rules.engine.offers import Offer
from rules.engine.turns import Badge, Turns
from rules.engine.visibility import in_the_open
from rules.systems.game.sheet import Fighter, GamePlay, GameSheet, GameState, GameStatus, down
from rules.systems.game.wounds import land_damage_due

TIE_BREAK = Sum(1, 100)
# Whoever still holds an action when the rest are done gets a last chance to use it.
PRECEDENCE = {"stepping_in": 0, "waiting": 1, "holding": 2}
BADGES = {"waiting": "", "holding": "Holding", "stepping_in": "Held action", "done": "Done"}
PASS = Offer("End turn", main=True, help="If you have not attacked, you can still dodge.")


def _place(character: Fighter) -> tuple[int, int]:
    return -character.sheet.dexterity, -character.status.tie_break


def _tell_ties(play: GamePlay, rolled: Sequence[Fighter]) -> None:
    if parts := [part for each in rolled for part in (", ", each, f" {each.status.tie_break}")]:
        play.say("Ties go to the higher d100: ", *parts[1:])


class DexterityOrder(Turns[GameSheet, GameStatus]):
    """The fight's `pointer` names whoever was in the middle of a turn when someone joined."""

    place = staticmethod(_place)

    def holder(self, state: GameState, seen: Sequence[Fighter]) -> Fighter | None:
        pointer = state.fight.pointer if state.fight else None
        return min(
            [each for each in seen if each.status.turn != "done" and not down(each)],
            key=lambda each: (PRECEDENCE[each.status.turn], each.id != pointer, _place(each)),
            default=None,
        )

    def badge(self, state: GameState, character: Fighter) -> Badge:
        status = character.status
        notes = [name for name, secret in status.active if not secret]
        if status.body_due or status.stun_due:
            notes.append("Damage to come")
        text = "Dodged" if status.dodged else BADGES[status.turn]
        return Badge(text, notes=tuple((note,) for note in notes), done=status.turn == "done")

    def caption(self, state: GameState) -> str:
        return f"Dexterity order. A round lasts {state.options['round_length']}."

    def refresh(self, play: GamePlay, character: Fighter) -> None:
        status = character.status
        status.turn = "waiting"
        status.combat_uses = status.extra_uses = 0
        status.dodged = False

    def skip(self, play: GamePlay, character: Fighter) -> None:
        character.status.turn = "done"

    def goes_on(self, actor: Fighter) -> bool:
        return actor.status.turn in ("waiting", "stepping_in")

    def seat(self, play: GamePlay, newcomers: Sequence[Fighter], seen: Sequence[Fighter]) -> None:
        fight = play.state.fight
        assert fight is not None
        if current := self.holder(play.state, seen):
            fight.pointer = current.id
        if fight.rolls_ties:
            # Everyone rolls, tied or not: a roll made only on a tie would betray a Dexterity or a hidden rival.
            for character in newcomers:
                character.status.tie_break = play.roll(TIE_BREAK).value
            shown = in_the_open(newcomers)
            _tell_ties(play, shown)
            for character in newcomers[len(shown) :]:
                _tell_ties(play, [character])

    def unseat(self, play: GamePlay, character: Fighter) -> None:
        land_damage_due(play, character)
        character.status = GameStatus()

    def end_round(self, play: GamePlay) -> None:
        for character in play.state.combatants():
            land_damage_due(play, character)
            if character.status.turn in ("holding", "stepping_in") and not down(character):
                play.say(character, "’s held action is lost")


def offer_hold(state: GameState, actor: Fighter) -> Offer | None:
    turn = actor.status.turn
    if not state.fighting(actor) or turn in ("holding", "stepping_in"):
        return None
    return Offer(
        "Hold",
        barred="No action is left to hold this round." if turn == "done" else "",
        main=True,
        help="Act later in this round. The action is lost when the round ends.",
    )


def hold(play: GamePlay, actor: Fighter) -> None:
    play.say(actor, " holds their action")
    actor.status.turn = "holding"


def offer_act_now(state: GameState, actor: Fighter) -> Offer | None:
    if not state.fighting(actor) or actor.status.turn != "holding":
        return None
    return Offer("Act now", main=True, help="Take the turn with your held action.")


def act_now(play: GamePlay, actor: Fighter) -> None:
    play.say(actor, " steps in with a held action")
    actor.status.turn = "stepping_in"


def pass_turn(play: GamePlay, actor: Fighter) -> None:
    play.say(actor, " ends their turn")
    actor.status.turn = "done"
