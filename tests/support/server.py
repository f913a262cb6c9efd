"""The real `tabletop serve`, as a subprocess on loopback, and a client for its sockets."""

import http.cookiejar
import json
import os
import re
import secrets
import subprocess
import sys
import urllib.parse
import urllib.request

from websockets.sync.client import connect

HIDDEN = r'type="hidden" name="(\w+)" value="([^"]*)"'


class Server:
    """`links` has the paths that it printed: "host", and with --demo "bind GM", "bind invite" and so on."""

    def __init__(self, data_dir, *flags, env=None, port=0, module="tabletop"):
        self.data_dir, self.flags, self.port, self.module = data_dir, flags, port, module
        inherited = {
            key: value
            for key, value in os.environ.items()
            if not re.match("DJANGO_|DATABASE_URL|REDIS_URL", key)
        }
        self.env = inherited | (env or {})
        self.errors = data_dir.parent / f"{data_dir.name}-{secrets.token_hex(2)}.log"
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            self.module,
            "serve",
            "--data-dir",
            str(self.data_dir),
            "--port",
            str(self.port),
        ]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*command, *self.flags], stdout=subprocess.PIPE, stderr=errors, env=self.env
            )
        # Everything is printed in one write, once it is listening.
        self.output = os.read(self.process.stdout.fileno(), 65536).decode()
        assert self.output, self.errors.read_text()
        self.port = self.port or int(re.findall(r" at \S+:(\d+)/", self.output)[-1])
        self.url = f"http://127.0.0.1:{self.port}"
        printed = re.findall(r"^(.+): https?://[^/]+(/\S+)$", self.output, re.MULTILINE)
        self.links = {"host" if "host" in label else label: path for label, path in printed}

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=20)

    def restart(self):
        self.stop(kill=True)
        self.start()


class Visitor:
    """Cookies, forms and a socket, without a browser."""

    def __init__(self, server):
        self.server, self.jar = server, http.cookiejar.CookieJar()
        self.http = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.jar)
        )
        self.socket = None
        self.pushes = []

    def get(self, path, form=None):
        data = urllib.parse.urlencode(form).encode() if form is not None else None
        with self.http.open(self.server.url + path, data, timeout=30) as response:
            self.path = urllib.parse.urlsplit(response.url).path
            return response.read().decode()

    def hold_cookie(self, session):
        """Be the browser that was given this session."""
        self.http.addheaders = [("Cookie", f"tabletop_session={session}")]

    def submit(self, path, *, page=None, **form):
        """Post a form, with the hidden fields of the page that holds it."""
        hidden = re.findall(HIDDEN, self.get(page or path))
        return self.get(path, dict(hidden) | form)

    def sit(self, link, name=None, **hello):
        """Open a personal link, or with a name an invite, and then the table's socket."""
        self.submit(link, name=name) if name else self.get(link)
        self.table = self.path
        return self.connect(**hello)

    def open_socket(self, server=None, **options):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar)
        cookies = dict(self.http.addheaders).get("Cookie", cookies)
        url = f"ws://127.0.0.1:{(server or self.server).port}{self.table}socket/"
        return connect(
            url, additional_headers={"Cookie": cookies}, proxy=None, max_queue=None, **options
        ).__enter__()

    def connect(self, server=None, cursor=""):
        self.socket = self.open_socket(server)
        self.send("hello", cursor=cursor)
        return self

    def receive(self, timeout=20):
        text = self.socket.recv(timeout)
        while text[0] == "+":
            more = self.socket.recv(timeout)
            text = more[0] + text[1:] + more[1:]
        message = json.loads(text.removeprefix("="))
        if message["type"] != "reply":
            self.pushes.append(message)
        return message

    def send(self, kind, /, id=None, **fields):
        """Send a message, and return its reply."""
        message = {"type": kind, "id": id or secrets.token_hex(8), **fields}
        self.socket.send(json.dumps(message))
        while (reply := self.receive()).get("id") != message["id"]:
            pass
        return reply

    def wait_for(self, text):
        while not any(text in json.dumps(push, ensure_ascii=False) for push in self.pushes):
            self.receive()
