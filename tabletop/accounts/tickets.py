"""One-time links: the host's first account, another GM's, and a way back in."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from rules.engine.refusal import Refusal
from tabletop.accounts.models import Ticket


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(purpose: Ticket.Purpose, user: User | None = None, lasts: timedelta = timedelta(days=7)) -> str:
    secret = secrets.token_urlsafe(24)
    Ticket.objects.create(digest=_digest(secret), purpose=purpose, user=user, expires=timezone.now() + lasts)
    return reverse("ticket", args=[secret])


def find(secret: str) -> Ticket | None:
    return (
        Ticket.objects.select_for_update().filter(digest=_digest(secret), expires__gt=timezone.now()).first()
    )


def first_run_path() -> str | None:
    return None if User.objects.filter(is_superuser=True).exists() else issue(Ticket.Purpose.HOST)


def login_path(name: str) -> str:
    user = User.objects.filter(username__iexact=name, is_active=True).first()
    if user is None:
        known = ", ".join(User.objects.filter(is_active=True).values_list("username", flat=True)[:20])
        raise Refusal(f"There is no account named “{name}”. Accounts: {known or 'none yet'}.")
    return issue(Ticket.Purpose.LOGIN, user, timedelta(hours=1))
