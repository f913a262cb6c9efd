"""The bytes that one player's socket receives, with compression and without."""

from collections.abc import Iterator

from benchmarks import running
from benchmarks.figures import Figure
from benchmarks.seeding import Size, attack, move, seed
from benchmarks.sockets import Line, Party

PIECE = 8192  # as static/live/socket.js asks


def traffic(quick: bool) -> Iterator[Figure]:
    table = seed(Size(combatants=10))
    steps = {
        "reconnect": ("A reconnect", None),
        "attack": ("An attack", attack(table)),
        "move": ("A move", move(table, 0, 1, free=True)),
    }
    with running.server() as server:
        gm = table.line(server.port, 0)
        lines = [
            Line(server.port, f"{table.path}socket/", table.cookies[1], deflate=on) for on in (True, False)
        ]
        party = Party([gm, *lines])
        party.settle()
        for key, (name, message) in steps.items():
            before = [line.received for line in lines]
            if message:
                party.time(0, message)
            else:
                for line in lines:
                    line.request({"type": "hello", "piece": PIECE})
            packed, plain = (line.received - had for line, had in zip(lines, before, strict=True))
            yield Figure(f"{key}_bytes", f"{name}, to one player", packed, "bytes")
            most = None if key == "move" else 0.33
            yield Figure(f"{key}_packed", "The same, as a share of its plain size", packed / plain, "", most)
        party.close()
