"""Run the site: pages, static files and live tables."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial

from filelock import FileLock, Timeout

from rules.engine.refusal import Refusal
from tabletop import startup
from tabletop.backups import daily
from tabletop.server import network
from tabletop.storage import database

EVERYWHERE = ("0.0.0.0", "::")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, this computer only)")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    startup.add_data_dir(parser)
    parser.add_argument("--lan", action="store_true", help="let friends on your network join")
    parser.add_argument(
        "--demo", action="store_true", help="make a sample campaign per system, and print its links"
    )


def run(args: Namespace) -> None:
    host = args.host or ("0.0.0.0" if args.lan else "127.0.0.1")
    # daphne reports a taken port only in its log, so try it first. This also turns port 0 into a free one.
    with network.listen(host, args.port) as trial:
        port = trial.getsockname()[1]
    lan = [f"http://{address}:{port}" for address in network.lan_addresses()] if host in EVERYWHERE else []
    if (given := os.environ.get("TABLETOP_LAN_URL")) is not None:  # a container's own address is no use
        lan = [given] if given else []
    elif lan:
        os.environ["TABLETOP_LAN_URL"] = lan[0]
    startup.start_django(args)

    from django.conf import settings
    from django.db import connections

    directory = settings.DATA_DIR
    keep = settings.DAILY_BACKUPS if startup.is_embedded() else 0
    schedule = daily.Schedule(directory, keep, new_site=not (directory / database.NAME).exists())
    with ExitStack() as held:
        with startup.using(directory):
            held.enter_context(_alone_unless_clustered())
            startup.open_site(args)
            greeting = _prepare(args, host, port, lan)
        connections.close_all()
        schedule.start()
        held.callback(schedule.stop)
        _serve(host, port, greeting)


def _serve(host: str, port: int, greeting: str) -> None:
    # TLS is the proxy's job. Twisted would load it all the same, if it could.
    sys.modules.setdefault("OpenSSL", None)  # type: ignore[arg-type]
    from tabletop.asgi import application
    from tabletop.live import credentials, heartbeat, threads, upkeep
    from tabletop.server.process import Process, Site

    start = partial(heartbeat.start, upkeep.keep_clearing)
    site = Site(start, heartbeat.stop, partial(threads.read, credentials.is_known))
    Process(application, site, host, port, lambda: print(greeting, end="", flush=True)).run()


def _alone_unless_clustered() -> AbstractContextManager[object]:
    from django.conf import settings

    if settings.REDIS_URL:
        return nullcontext()
    try:
        return FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(
            f"Another server is already running on {settings.DATA_DIR}. Stop it, or choose another --data-dir. "
            "Servers can share a site only if REDIS_URL is set, since that is how they reach each other’s players."
        ) from None


def _prepare(args: Namespace, host: str, port: int, lan: list[str]) -> str:
    """Make the site ready, and return what to tell the host."""
    from django.conf import settings
    from django.contrib.sessions.backends.db import SessionStore

    from tabletop.accounts.tickets import first_run_path
    from tabletop.server import static_files
    from tabletop.table.new_campaigns import demo_paths

    name = "127.0.0.1" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    base = settings.PUBLIC_URL or f"http://{name}:{port}"
    lines = [f"Tabletop is at {base}/ with its data in {settings.DATA_DIR}"]
    if settings.PUBLIC_URL:
        lines.append(f"Point your proxy or tunnel at http://{name}:{port}/")
    lines += [f"Friends on your network use {url}/" for url in lan]
    if args.lan and not lan:
        lines.append("No network address was found, so only this computer can join.")
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        SessionStore.clear_expired()
        static_files.collect(settings.STATIC_ROOT)
        if path := first_run_path():
            lines.append(f"Create the host's account (this link works once): {base}{path}")
        if args.demo:
            lines += [f"{label}: {base}{path}" for label, path in demo_paths()]
    return "\n".join(lines) + "\n"
