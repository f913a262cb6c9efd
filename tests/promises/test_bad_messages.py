"""A malformed or forbidden message gets a readable refusal, changes nothing, and leaves the socket open."""

import json

import pytest

from tests.support.server import Visitor

BAD = [
    "",
    "{",
    "[]",
    "null",
    b"\xff\x00",
    '{"id": "x"}',
    '{"id": 5, "type": "say"}',
    '{"type": "say", "text": "no id"}',
    '{"id": "x", "type": ["say"]}',
    '{"id": "x", "type": "fly"}',
    '{"id": "x", "type": "say"}',
    '{"id": "x", "type": "say", "text": 5}',
    '{"id": "x", "type": "say", "text": "a\\u0000b"}',
    '{"id": "x", "type": "say", "text": "\\ud800"}',
    json.dumps({"id": "x", "type": "say", "text": "x" * 2001}),
    json.dumps({"id": "x", "type": "say", "text": "x" * 300_000}),
    '{"id": "x", "type": "act", "action": "attack", "inputs": ' + '{"a":' * 200 + "1" + "}" * 201,
    '{"id": "x", "type": "undo"}',
    '{"id": "x", "type": "act", "action": "end_fight"}',
    '{"id": "x", "type": "take_seat", "invite": "", "name": "Eve"}',
    '{"id": "x", "type": "open", "name": "invite"}',
    '{"id": "x", "type": "ask", "name": {}}',
]


@pytest.fixture(scope="module")
def player(server):
    visitor = Visitor(server).sit(server.links["bind invite"], "Mal")
    yield visitor
    visitor.socket.close()


@pytest.mark.parametrize("message", BAD, ids=lambda message: repr(message[:60]))
def test_a_bad_message_is_refused_in_words(player, message):
    player.pushes.clear()

    player.socket.send(message)
    reply = player.receive()

    assert reply["ok"] is False
    assert reply["reason"].endswith(".")
    assert "went wrong" not in reply["reason"]
    assert player.send("ping")["ok"]
    assert player.pushes == []
