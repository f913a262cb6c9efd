"""Who is at the table, their links, and the campaign's settings."""

from collections.abc import Iterator

from rules.engine.refusal import Refusal
from tabletop.accounts.links import Link
from tabletop.campaigns.models import Knock, Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.speakers import speakers
from tabletop.campaigns.validation import Id, Label
from tabletop.campaigns.visibility import Viewer
from tabletop.jinja import url
from tabletop.live.registry import Focus, View, dialog, draw, panel
from tabletop.table.finder import Group, Search, Thing, opening, source, thing


@panel("knocks", Knock, Seat, gm=True)
def knocks(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    asking = (
        (each, snapshot.of(Seat).get(each.seat))
        for each in snapshot.of(Knock).values()
        if not each.admitted_with
    )
    return draw(
        "table/knocks.html",
        knocks=[(each.id, seat.name, each.code, seat.is_gm) for each, seat in asking if seat],
    )


def _personal_link(view: View, seat: Seat) -> Link:
    return view.links.to(url("personal-link", seat.secret))


@dialog("invite", gm=True)
def invite(view: View) -> str:
    secret = view.snapshot.campaign.invite
    watching = next((each for each in view.snapshot.of(Seat).values() if each.is_spectator), None)
    return draw(
        "table/invite.html",
        link=view.links.to(url("invite", secret)) if secret else None,
        archived=view.snapshot.campaign.archived,
        spectators=watching and (watching.id, _personal_link(view, watching)),
    )


@dialog("people")
def people(view: View) -> str:
    viewer, characters = view.viewer, speakers(view.snapshot, view.viewer).values()
    seats = [
        {
            "id": key,
            "name": seat.name,
            "role": seat.role,
            "founder": seat.founder,
            "here": key in view.present,
            "plays": [each.name for each in characters if each.owner == key],
        }
        for key, seat in view.snapshot.of(Seat).items()
    ]
    return draw("table/people.html", seats=seats, viewer=viewer)


@dialog("personal_link")
def personal_link(view: View, seat: Id = "") -> str:
    """Your own link, or for a GM, someone else's to pass on."""
    whose = view.snapshot.get(Seat, seat or view.viewer.seat)
    own = whose.id == view.viewer.seat and not view.viewer.through
    if not own and (not view.viewer.gm or whose.founder):
        raise Refusal("That link is not yours to see.")
    return draw(
        "table/personal_link.html",
        link=_personal_link(view, whose),
        name=whose.name,
        replaceable=whose.id if own and whose.user_id and whose.is_gm else "",
        own=own,
    )


@dialog("settings", gm=True)
def settings(view: View, at: Label = "") -> str:
    """It opens `at` a setting or a house rule, by its key."""
    campaign, system = view.snapshot.campaign, view.snapshot.system
    return draw(
        "table/settings.html",
        campaign=campaign.id,
        title=campaign.name,
        options=[(each, campaign.options[each.key]) for each in system.options],
        real_dice=campaign.real_dice,
        show_odds=campaign.show_odds,
        archived=campaign.archived,
        founder=view.seat.founder,
        at=at,
    )


@source
def found_settings(view: View, search: Search) -> Iterator[Thing]:
    if not view.viewer.gm:
        return
    listed = [
        ("name", "Campaign name", "", "rename"),
        *((f"rule {each.key}", each.label, each.help, "house rule") for each in view.snapshot.system.options),
        ("real_dice", "Allow real dice", "", "physical"),
        ("show_odds", "Show players their odds", "", "chances"),
        (
            "keeping",
            "Reopen the campaign" if view.snapshot.campaign.archived else "Archive the campaign",
            "",
            "",
        ),
        ("keeping", "Export the campaign", "", "backup download"),
        *[("delete", "Delete the campaign", "", "")] * view.seat.founder,
    ]
    for key, name, detail, also in listed:
        yield thing(Group.SETTINGS, "settings", name, opening("settings", at=key), detail, also=also)
