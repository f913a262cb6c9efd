"""Make a new campaign from an exported one, and print its links."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rules.engine.refusal import Refusal
from tabletop import startup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="an exported campaign")
    parser.add_argument("--owner", metavar="NAME", help="the account to give the GM’s seat to")
    parser.add_argument(
        "--port", type=int, default=8000, help="the server's port, for the links (default: 8000)"
    )
    startup.add_data_dir(parser)


def run(args: Namespace) -> None:
    startup.open_site(args)
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.urls import reverse

    from tabletop.campaigns.models import Seat
    from tabletop.campaigns.snapshot import current
    from tabletop.transfer.importing import import_campaign

    owner = User.objects.filter(username=args.owner).first()
    if args.owner and owner is None:
        raise Refusal(f"There is no account named “{args.owner}”.")
    snapshot = current(import_campaign(args.file, owner).campaign_id)
    base = settings.PUBLIC_URL or f"http://127.0.0.1:{args.port}"
    print(f"Imported {snapshot.campaign.name} as {snapshot.campaign.id}.")
    for seat in snapshot.of(Seat).values():
        print(f"{seat.name} ({seat.role}): {base}{reverse('personal-link', args=[seat.secret])}")
    print(f"Invite: {base}{reverse('invite', args=[snapshot.campaign.invite])}")
