"""Run the site: pages, static files and live tables."""

import os
from argparse import ArgumentParser, Namespace

from filelock import FileLock

from tabletop import server, site


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, this computer only)")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    site.add_data_dir(parser)
    parser.add_argument("--lan", action="store_true", help="let friends on your network join")
    parser.add_argument(
        "--demo", action="store_true", help="make a sample campaign per system, and print its links"
    )


def run(args: Namespace) -> None:
    host = args.host or ("0.0.0.0" if args.lan else "127.0.0.1")
    # daphne reports a taken port only in its log, so try it first. This also turns port 0 into a free one.
    with server.listen(host, args.port) as trial:
        port = trial.getsockname()[1]
    everywhere = host in ("0.0.0.0", "::")
    lan = [f"http://{address}:{port}" for address in server.lan_addresses()] if everywhere else []
    if lan:
        os.environ["TABLETOP_LAN_URL"] = lan[0]
    site.open_site(args)

    from django.conf import settings
    from django.db import connections

    from tabletop import assets
    from tabletop.accounts.tickets import first_run_path
    from tabletop.table.samples import demo_paths

    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    base = settings.PUBLIC_URL or f"http://{name}:{port}"
    lines = [f"Tabletop is at {base}/ with its data in {settings.DATA_DIR}"]
    lines += [f"Friends on your network use {url}/" for url in lan]
    if args.lan and not lan:
        lines.append("No network address was found, so only this computer can join.")
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        assets.collect(settings.STATIC_ROOT)
        if path := first_run_path():
            lines.append(f"Create the host's account (this link works once): {base}{path}")
        if args.demo:
            lines += [f"{label}: {base}{path}" for label, path in demo_paths()]
    connections.close_all()
    server.serve(host, port, lambda: print("\n".join(lines) + "\n", end="", flush=True))
