"""An outcome's lines as a card: in full for the GM, and with the secrets taken out for players."""

from collections.abc import Mapping, Sequence
from typing import Any

from characters import visibility
from characters.models import Character
from rules.engine.lines import Cue, Line, Term, Words
from rules.engine.play import Play
from rules.engine.state import AnyCharacter
from rules.engine.visibility import is_hidden
from tabletop.campaigns.cards import Card, CardLine, dice_of

UNSEEN = "Someone unseen"

Cast = Mapping[str, Character]


def spoken(words: Words, cast: Cast, *, gm: bool) -> str:
    def name(figure: AnyCharacter) -> str:
        character = cast.get(figure.id)
        if gm:
            return character.name if character else figure.name
        if is_hidden(figure):
            return UNSEEN if figure is words[0] else UNSEEN.lower()
        return figure.name

    return "".join(part if isinstance(part, str) else name(part) for part in words)


def with_any_miss(play: Play[Any, Any]) -> list[Line]:
    """Its lines, with a cue on the verdict if it was aimed at the other side and failed."""
    lines, everyone = list(play.lines), play.state.characters
    actor, target = (everyone.get(key or "") for key in (play.action.actor, play.action.inputs.get("target")))
    verdicts = [index for index, line in enumerate(lines) if line.kind == "verdict"]
    if actor and target and verdicts and actor.side != target.side and target.id not in play.damage:
        result, verdict = play.facts.get("result"), lines[verdicts[-1]]
        # A tone is from the roller's side, which may be the target's, so it counts only where results have other names.
        if result in ("failure", "tie") or (
            result and result != "success" and verdict.tone in ("bad", "dire")
        ):
            lines[verdicts[-1]] = verdict._replace(cue=Cue(target, "miss"))
    return lines


def in_full(lines: Sequence[Line], cast: Cast) -> Card:
    written = []
    for line in lines:
        each = _write(line, spoken(line.words, cast, gm=True), line.terms)
        if line.button:
            each["button"] = [line.button[0], line.button[1], dict(line.button[2])]
        written.append(each)
    return {"lines": written}


def stranger_in(lines: Sequence[Line], actor: AnyCharacter | None) -> AnyCharacter | None:
    """The hidden character who acts, or whom the card's heading names as the target."""
    named = [actor, *lines[0].characters()] if actor and lines else []
    return next((each for each in named if is_hidden(each)), None)


def for_players(
    lines: Sequence[Line], cast: Cast, actor: AnyCharacter | None, *, felt: bool = True
) -> Card | None:
    """None if they witness nothing at all. A hidden actor is witnessed only if someone in the open has `felt` it."""
    if actor and is_hidden(actor) and not felt:
        return None
    stranger = stranger_in(lines, actor)
    seen = [line for line in (lines[1:] if stranger else lines) if _witnessed(line, stranger)]
    if stranger:  # the card may not say who was missed
        seen = [line._replace(cue=None) if line.kind == "verdict" else line for line in seen]
    written = [each for line in seen if (each := _for_players(line, cast))]
    if actor and is_hidden(actor):
        written.insert(0, {"kind": "say", "text": f"{UNSEEN} strikes"})
    elif actor and stranger and written:
        written.insert(0, {"kind": "say", "text": f"{actor.name} targets {UNSEEN.lower()}"})
    return {"lines": written} if written else None


def _witnessed(line: Line, stranger: AnyCharacter | None) -> bool:
    """Of a clash with a stranger, players get the verdict and the side of those in the open."""
    hidden = {each.id for each in line.characters() if is_hidden(each)}
    if line.kind == "suggestion":
        return False
    if stranger is None:
        return not hidden
    if line.kind == "verdict":
        return hidden <= {stranger.id}
    if line.kind == "work" and not line.roll and all(isinstance(part, str) for part in line.words):
        return False  # a number to beat, whose terms would give away the range
    return not hidden and bool(line.characters())


def for_one_player(lines: Sequence[Line], cast: Cast, figure: AnyCharacter) -> Card:
    """What a roll that they may not see has done to their character."""
    theirs = (
        line
        for line in lines
        if line.kind in ("harm", "change", "aside") and line.about and line.about.id == figure.id
    )
    told = for_players(list(theirs), cast, None)
    heading: CardLine = {"kind": "say", "text": f"A roll that you do not see concerns {figure.name}"}
    return {"lines": [heading, *(told["lines"] if told else ())]}


def _for_players(line: Line, cast: Cast) -> CardLine | None:
    def readable(figure: AnyCharacter | None) -> bool:
        return figure is None or (figure.id in cast and visibility.open_book(cast[figure.id]))

    if line.kind in ("change", "aside") and not readable(line.about):
        return None
    terms = [term for term in line.terms if readable(term.about or line.about)]
    # The total gives their sum away in any case; naming it keeps the arithmetic whole.
    rest = sum(term.value for term in line.terms) - sum(term.value for term in terms)
    if line.total is not None and (terms or line.roll):
        terms.append(Term("NPC’s sheet", rest))
    written = _write(line, spoken(line.words, cast, gm=False), terms)
    if line.secret_of:
        owner = cast[line.secret_of.id].owner if line.secret_of.id in cast else ""
        if not owner:
            return None
        written["only"] = owner
    return written


def _write(line: Line, text: str, terms: Sequence[Term]) -> CardLine:
    written: CardLine = {"kind": line.kind, "text": text}
    if line.roll and line.roll.dice:
        written["dice"] = dice_of(line.roll)
    if shown := [[term.label, term.value] for term in terms if term.value]:
        written["terms"] = shown
    if line.kind == "work" and line.total is not None:
        written["total"] = line.total
    if line.tone:
        written["tone"] = line.tone
    if line.cue:
        written["cue"] = [line.cue.who.id, line.cue.sort, line.cue.amount]
    return written
