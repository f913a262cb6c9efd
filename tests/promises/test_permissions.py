"""Every command, dialog, query and URL is tried as each kind of person.

Each is aimed at what is the owner's. Whatever is not listed here must be the GM's alone.
"""

import pytest
from django.test import Client
from django.urls import reverse

from rules.engine.refusal import Refusal
from tabletop.campaigns import commands
from tabletop.campaigns.models import Seat
from tabletop.live.registry import DIALOGS, QUERIES
from tests.support.furnished import fields_for, furnish, taken_back, urls
from tests.support.table import Table

GM_ONLY = "Only the GM can do that."

OWNERS_COMMANDS = {
    *("act", "add_item", "adjust_money", "drop_item", "give", "hand_over", "write_notes"),
    *("set_standing_answers", "save_roll", "forget_roll", "roll_as_asked", "move_tokens", "place_characters"),
    *("set_emblem", "light_item", "put", "discard", "stock", "take"),
    *("write_handout", "share_handout", "delete_handout", "move_handout", "rename_folder", "delete_folder"),
    *("restore_version", "restore_page", "delete_page_for_good"),
}
# "erase" passes over what is someone else's.
PLAYERS_COMMANDS = {
    *("erase", "search"),
    "say",
    "roll",
    "rename_seat",
    "create_character",
    "draw",
    "new_handout",
    "raise_pause",
}
# Open to players, but not as things stand on this table. Their own tests say when they work.
NOT_NOW = {
    *("answer", "answer_search", "split_money"),
    "take_character",
    "take_ready_character",
    "swing_door",
    "take_stairs",
    "revise_character",
}

OWNERS_VIEWS = {
    *(
        "more",
        "offer",
        "odds",
        "builder",
        "acquire",
        "part_with",
        "personal_link",
        "asked_roll",
        "asked_odds",
        "forms",
    ),
    *("handout", "page_versions", "reachable", "price_move", "token_light", "emblem"),
}
EVERYONES_VIEWS = {
    *(
        "menu",
        "device",
        "find",
        "people",
        "help",
        "choose_character",
        "handouts",
        "handout_editor",
        "page_bin",
        "page_folder",
        "log_search",
        "log_page",
        "tables",
        "tray",
        "tray_odds",
        "loot",
    ),
}

SEATED_URLS = {
    "leave-seat",
    "table",
    "portrait",
    "download-log",
    "dice",
    "search-log",
    "found-pages",
    "export-pages",
    "table-rows",
    "export-table",
    "import-character",
    "map-tile",
    "prop-picture",
    "backdrop",
}
OWNERS_URLS = {"upload-portrait", "upload-handout-picture", "handout-picture", "export-character"}
OWNERS_URLS |= {"page-text", "page-source", "page-versions", "page-version"}


@pytest.fixture
def table(db):
    return furnish()


def socket_commands(table):
    for name, command in commands.COMMANDS.items():
        if command.who != "site":
            yield name, fields_for(table, name, command.handler)


def refusal(table, seat, name, fields, campaign=None):
    with taken_back(table):
        try:
            commands.run(campaign or table.id, seat, name, fields)
        except Refusal as refused:
            return refused.reason
    return None


def test_each_seat_can_send_exactly_the_commands_meant_for_it(table):
    people, table.people = table.people, []
    reasons = {
        person: {name: refusal(table, person.seat, name, fields) for name, fields in socket_commands(table)}
        for person in people
    }

    def carried_out(person):
        return {name for name, reason in reasons[person].items() if reason is None}

    assert carried_out(table.owner) == OWNERS_COMMANDS | PLAYERS_COMMANDS
    assert carried_out(table.other_player) == PLAYERS_COMMANDS
    assert carried_out(table.spectator) == set()
    assert GM_ONLY not in reasons[table.gm].values()
    open_to_players = {name for name, reason in reasons[table.owner].items() if reason != GM_ONLY}
    assert open_to_players == OWNERS_COMMANDS | PLAYERS_COMMANDS | NOT_NOW


def test_nobody_sends_the_sites_own_commands(table):
    own = [name for name, command in commands.COMMANDS.items() if command.who == "site"]

    assert own
    assert all(table.gm.sends(name).reason.startswith("There is no command") for name in own)


def test_someone_from_another_campaign_or_from_nowhere_changes_nothing(table):
    elsewhere, before = Table(), table.snapshot
    forged = Seat(id=table.gm.id, role="gm", campaign_id=table.id)

    for name, fields in socket_commands(table):
        for seat in (elsewhere.gm.seat, forged):
            assert "no longer have this seat" in refusal(table, seat, name, fields)
        elsewhere.gm.sends("archive", archived=False)
        elsewhere.gm.sends(name, **fields)

    assert table.snapshot.seq == before.seq
    stored = {
        kind: {row.id: row.image() for row in kind.objects.filter(campaign=table.id)}
        for kind in before.pieces
    }
    assert stored == {
        kind: {key: row.image() for key, row in rows.items()} for kind, rows in before.pieces.items()
    }


def test_each_seat_can_open_exactly_what_is_meant_for_it(table):
    def opened(person):
        for registry, call in ((DIALOGS, person.opens), (QUERIES, person.asks)):
            for name, (handler, _) in registry.items():
                try:
                    call(name, **fields_for(table, name, handler))
                except Refusal:
                    continue
                yield name

    assert set(opened(table.owner)) == OWNERS_VIEWS | EVERYONES_VIEWS
    assert set(opened(table.other_player)) == EVERYONES_VIEWS
    assert set(opened(table.spectator)) <= EVERYONES_VIEWS


def admitted(client, name, arguments):
    """Whether a GET or an empty POST gets past the question of who is asking."""
    for response in (client.get(url := reverse(name, kwargs=arguments)), client.post(url)):
        denied = response.status_code in (403, 404, 405) or "sign-in" in response.headers.get("Location", "")
        words = response.text if response.status_code == 422 else ""
        if not (denied or "not your" in words or "not here" in words or "Only the GM" in words):
            return True
    return False


def test_each_campaign_url_admits_exactly_those_it_is_meant_for(table):
    ours = [(name, arguments) for name, arguments in urls(table) if "campaign_id" in arguments]
    ours.sort(key=lambda each: each[0] == "leave-seat")  # after which nothing else opens
    outsider = Client()
    outsider.force_login(Table().gm.seat.user)

    def reached(client):
        return {name for name, arguments in ours if admitted(client, name, arguments)}

    assert reached(Client()) == reached(outsider) == set()
    readable = SEATED_URLS | {"print-character"}
    assert reached(table.other_player.client) == readable
    assert reached(table.owner.client) == readable | OWNERS_URLS
    assert reached(table.gm.client) >= readable | {
        "delete-campaign",
        "export-campaign",
        "import-table",
        "export-design",
        "import-design",
        "map-uploads",
    }


def test_a_player_or_a_stranger_reaches_only_the_public_pages(table):
    others = [(name, arguments) for name, arguments in urls(table) if "campaign_id" not in arguments]
    public = {"home", "healthz", "rules", "sign-in", "sign-out", "ticket", "invite", "personal-link"}

    for client in (Client(), table.owner.client):
        assert {name for name, arguments in others if admitted(client, name, arguments)} == public
        assert client.get("/admin/").status_code == 302
