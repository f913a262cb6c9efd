"""Debian's Firefox and WebKit, which Playwright cannot drive. Each speaks its own kind of WebDriver."""

import json
import os
import re
import signal
import socket
import subprocess
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager, suppress

from websockets.sync.client import connect

from tests.support.cluster import eventually

ENTER = "\ue007"
PATIENCE = 30

# The middle of the last visible element that matches, once nothing covers it.
FIND = """(selector, text) => {
    const found = [...document.querySelectorAll(selector)].findLast((each) =>
        each.getClientRects().length && !each.disabled && `${each.textContent} ${each.ariaLabel}`.includes(text));
    if (!found || document.querySelector("[aria-busy=true]")) return null;
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2), width };
}"""


class Window:
    """Real mouse and key input, given a browser's way to open a URL, run a script and perform actions."""

    def __init__(self, visit, evaluate, perform):
        self.visit, self.evaluate, self.perform = visit, evaluate, perform

    def call(self, function, *arguments):
        return json.loads(self.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"))

    def find(self, selector, text=""):
        def attempt():
            with suppress(RuntimeError):  # the page was replaced under the script
                return self.call(FIND, selector, text)

        return eventually(attempt, what=f"{selector} with {text!r}")

    def drag(self, start, *onward):
        moves = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 30} for x, y in (start, *onward)
        ]
        steps = [
            moves[0],
            {"type": "pointerDown", "button": 0},
            *moves[1:],
            {"type": "pointerUp", "button": 0},
        ]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def click(self, selector, text=""):
        found = self.find(selector, text)
        self.drag((found["x"], found["y"]))

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": keys}])


@contextmanager
def started(*command, **options):
    """A program and its children, which are ended together."""
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text(
        'user_pref("network.dns.disabled", true);'
    )  # it has no call to make but ours
    log = folder / "log"
    command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        output = stack.enter_context(log.open("w"))
        stack.enter_context(
            started(*command, stdout=output, stderr=output, env=os.environ | {"HOME": folder})
        )
        address = eventually(lambda: re.search(r"ws://\S+", log.read_text()), what="Firefox's address")[0]
        line = stack.enter_context(connect(f"{address}/session", proxy=None))

        def ask(method, **params):
            line.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(line.recv(PATIENCE))
            if reply["type"] == "error" or reply["result"].get("type") == "exception":
                raise RuntimeError(reply)
            return reply["result"]

        ask("session.new", capabilities={})
        tab = {"context": ask("browsingContext.create", type="tab")["context"]}
        ask("browsingContext.setViewport", viewport={"width": 1440, "height": 900}, **tab)
        yield Window(
            lambda url: ask("browsingContext.navigate", url=url, wait="complete", **tab),
            lambda code: ask("script.evaluate", expression=code, target=tab, awaitPromise=False)["result"][
                "value"
            ],
            lambda actions: ask("input.performActions", actions=actions, **tab),
        )


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    http = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(path, **body):
        try:
            with http.open(f"http://127.0.0.1:{port}{path}", json.dumps(body).encode(), PATIENCE) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(error.read()) from error

    def begin():
        with suppress(urllib.error.URLError):
            return ask("/session", capabilities={})["sessionId"]

    with ExitStack() as stack:
        output = stack.enter_context((folder / "log").open("w"))
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
        display = stack.enter_context(
            started(*screen, stdout=subprocess.PIPE, stderr=output)
        ).stdout.readline()
        env = os.environ | {"DISPLAY": f":{display.strip()}", "HOME": folder}
        stack.enter_context(
            started("WebKitWebDriver", f"--port={port}", stdout=output, stderr=output, env=env)
        )
        session = f"/session/{eventually(begin, what='WebKit')}"
        ask(f"{session}/window/rect", width=1440, height=1000)
        yield Window(
            lambda url: ask(f"{session}/url", url=url),
            lambda code: ask(f"{session}/execute/sync", script=f"return {code}", args=[]),
            lambda actions: ask(f"{session}/actions", actions=actions),
        )
