"""Requests for rolls as they are drawn: the GM's form, the players' buttons, and the results together."""

from typing import NamedTuple

from characters import visibility
from characters.cast import glimpse
from characters.models import Character, Pending
from characters.visibility import controlled
from encounters.action_bar import dice_for, visible_inputs
from encounters.roll_requests.commands import (
    check_due,
    check_of,
    outdated,
    party,
    result_of,
    terms_of,
    unable,
    usual_check,
)
from encounters.roll_requests.models import AskedRoll, RollRequest
from encounters.state import PLAY
from rules.engine.offers import Input
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, dialog, draw, panel


class Roller(NamedTuple):
    id: str
    name: str
    answering: bool
    unable: str  # their health, if they are in no state to roll
    working: str = ""
    verdict: str = ""
    tone: str = ""


def _label(viewer: Viewer, request: RollRequest) -> str:
    return request.label if viewer.gm else request.shown


def _unable(snapshot: Snapshot, viewer: Viewer, character: Character, action: str) -> str:
    barred = action in snapshot.system.checks and unable(snapshot, character.id, action)
    return glimpse(snapshot, viewer, character).health if barred else ""


def _rollers(snapshot: Snapshot, viewer: Viewer, request: RollRequest) -> list[Roller]:
    """For the GM, everyone who was asked; for a player, their own who have yet to roll."""
    questions = {pending.entry for pending in snapshot.of(Pending).values()}
    rollers = []
    for key in request.characters:
        character = snapshot.of(Character).get(key)
        if character is None or not visibility.controls(viewer, character):
            continue
        roller = Roller(
            key,
            visibility.name_of(viewer, character),
            request.stopped.get(key) in questions,
            _unable(snapshot, viewer, character, request.action),
        )
        result = result_of(snapshot, request, key)
        if result and viewer.gm:
            rollers.append(roller._replace(working=result.working, verdict=result.verdict, tone=result.tone))
        elif viewer.gm or not (result or roller.answering or roller.unable):
            rollers.append(roller)
    return rollers


@panel("requests", RollRequest, AskedRoll, Pending, *PLAY)
def requests(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    listed = [
        {
            "id": key,
            "label": _label(viewer, request),
            "privacy": request.privacy,
            "rollers": rollers,
            "outdated": outdated(snapshot, request),
        }
        for key, request in snapshot.of(RollRequest).items()
        if (rollers := _rollers(snapshot, viewer, request)) or viewer.gm
    ]
    return draw("encounters/roll_requests/requests.html", requests=listed, gm=viewer.gm) if listed else ""


@dialog("request_form", gm=True)
def request_form(view: View, action: str = "") -> str:
    askable, checks = party(view.snapshot), view.snapshot.system.checks
    action = action if action in checks else usual_check(view.snapshot)
    controls: dict[str, Input] = {}
    for character in askable:
        for each in terms_of(view.snapshot, character.id, action).inputs:
            # A suggestion, such as a skill, may come from anyone's sheet.
            choices = (*controls.get(each.key, each).choices, *each.choices)
            controls[each.key] = each._replace(choices=tuple(dict.fromkeys(choices)))
    return draw(
        "encounters/roll_requests/request_form.html",
        party=[(each.id, each.name, _unable(view.snapshot, view.viewer, each, action)) for each in askable],
        action=action,
        checks=[(key, terms_of(view.snapshot, askable[0].id, key).label) for key in checks],
        controls=list(controls.values()),
    )


@dialog("asked_roll")
def asked_roll(view: View, request: Id, character: Id) -> str:
    snapshot = view.snapshot
    who, asked = controlled(snapshot, view.seat, character), snapshot.get(RollRequest, request)
    check_due(snapshot, asked, character)
    check = check_of(snapshot, character, asked.action, by_gm=view.viewer.gm)
    blind = asked.privacy == "blind"
    controls = visible_inputs(view, check, measured=False)
    return draw(
        "encounters/roll_requests/asked_roll.html",
        request=request,
        character=character,
        who=visibility.name_of(view.viewer, who),
        label=_label(view.viewer, asked),
        privacy=asked.privacy,
        controls=[each for each in controls if each.personal and not (blind and each.asks)],
        real_dice=snapshot.campaign.real_dice and not blind and dice_for(snapshot, character, asked.action),
    )
