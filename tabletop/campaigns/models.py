import secrets
import time
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.engine.system import AnySystem
from rules.systems import system_for

if TYPE_CHECKING:
    from tabletop.campaigns.snapshot import Snapshot

FUDGE = 0  # stands for the sides of a Fudge die, in `Entry.faces`


def new_id() -> str:
    """Ids are random, since a counter would tell players how much they have not been shown."""
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def next_order() -> int:
    return time.time_ns() // 1000


class WithinReach(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(clear_after=None)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=20)
    seq = models.BigIntegerField(default=0)  # the last event's number; raising it locks the campaign
    invite = models.CharField(max_length=32, null=True, unique=True, default=new_secret)  # noqa: DJ001 (null is closed)
    options = models.JSONField(default=dict)  # the system's house rules
    real_dice = models.BooleanField(default=False)
    show_odds = models.BooleanField(default=True)
    archived = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    tables_version = models.CharField(max_length=16, default=new_id)  # changes with the site's tables
    created = models.DateTimeField(default=timezone.now)
    # Set on one that is deleted or still being imported. Nothing reaches it but `clearing`, from that time on.
    clear_after = models.DateTimeField(null=True, editable=False)

    objects = WithinReach()
    stored = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        campaign = super().from_db(*args, **kwargs)
        if not {"system", "options"} & campaign.get_deferred_fields():
            campaign.options = campaign.rules.with_defaults(campaign.options)
        return campaign

    @property
    def rules(self) -> AnySystem:
        return system_for(self.system)


class Piece(models.Model):
    """A row of a campaign's present state. Every `Snapshot` holds all of them, and only a `Change` writes one.

    Pieces name each other by id, with no foreign key, so that undo can bring any one of them back.
    Their other fields hold JSON values, and an instance is never changed once a snapshot has it.
    """

    undoable: ClassVar[bool] = True  # False keeps its fields out of the journal, and out of undo's reach
    loose: ClassVar[frozenset[str]] = frozenset()  # fields whose later changes do not stand in undo's way

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    order = models.BigIntegerField(default=next_order)

    class Meta:
        abstract = True

    def image(self) -> dict[str, Any]:
        names = (field.attname for field in self._meta.concrete_fields)
        return {name: getattr(self, name) for name in names if name not in ("id", "campaign_id")}

    def backstage(self, snapshot: "Snapshot") -> str | None:
        """The id of the private scene that it lies on, if it does. None for what is private wherever it is."""
        return ""


class Design(Piece):
    """The sheet and rolls of a campaign whose system leaves them to the GM. It has at most one."""

    plan = models.JSONField()

    def __str__(self) -> str:
        return "the sheet’s design"

    def applied_to(self, system: AnySystem) -> AnySystem:
        if "_system" not in self.__dict__:
            self.__dict__["_system"] = system.designed(self.plan)
        designed: AnySystem = self.__dict__["_system"]
        return designed


class Seat(Piece):
    undoable = False

    class Role(models.TextChoices):
        GM = "gm"
        PLAYER = "player"
        SPECTATOR = "spectator"

    name = models.CharField(max_length=40)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    founder = models.BooleanField(default=False)  # cannot be removed, and alone can delete the campaign
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)  # the personal link

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_spectator(self) -> bool:
        return self.role == "spectator"


class Knock(Piece):
    """Someone on a new device says that a seat is theirs, and waits for a GM to let them in."""

    undoable = False

    seat = models.CharField(max_length=16)
    admitted_with = models.CharField(max_length=32, blank=True)  # the seat's secret, once a GM has agreed

    class Meta:
        verbose_name = "request"

    def __str__(self) -> str:
        return "a request for a seat"

    @property
    def code(self) -> str:
        """Both ends see it, so that the GM can tell two requests apart."""
        return f"{int(self.id, 16) % 10_000:04}"


class Picture(Piece):
    """An uploaded portrait or illustration. Its file is never changed, and goes with the campaign."""

    undoable = False

    size = models.IntegerField()

    def __str__(self) -> str:
        return "a picture"


class Backdrop(Piece):
    """What fills the stage of anyone who has no map: a shipped mood, or a picture. A campaign has at most one."""

    mood = models.CharField(max_length=20, blank=True)
    picture = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return "the backdrop"


class Event(models.Model):
    """The journal: one row for each command that was carried out."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seq = models.BigIntegerField()
    key = models.CharField(max_length=32, unique=True)  # a digest of the seat and its command id
    command = models.CharField(max_length=40)
    ruling = models.BooleanField(default=False)  # undo can take it back
    undone_at = models.BigIntegerField(null=True)
    # These three are kept only for a ruling, so that the journal cannot say who raised the pause card.
    label = models.TextField(
        blank=True, default=""
    )  # what the Undo button calls it, if not its command's words
    seat = models.CharField(max_length=16, blank=True, default="")
    backstage = models.CharField(max_length=16, blank=True, default="")  # the private scene that it changed
    at = models.DateTimeField(default=timezone.now)
    result = models.JSONField(default=dict)
    changes = models.JSONField(default=list)  # [kind, id], and for a ruling what `edits.shortened` gives

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_event_per_seq")]
        indexes = [
            models.Index(
                fields=["campaign", "undone_at"],
                condition=models.Q(undone_at__isnull=False),
                name="undone_events",
            )
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.command}"


class Entry(models.Model):
    """One card of the log, written twice when it is made: in full, and as players may read it."""

    uid = models.CharField(max_length=16, unique=True, default=new_id)  # what browsers know it by
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seq = models.BigIntegerField()  # the event that wrote it
    revised = models.BigIntegerField()  # the event that last changed it
    ruling = models.BigIntegerField(null=True)  # the event whose undoing strikes it
    kind = models.CharField(max_length=10)  # chat, roll, ruling, note, round
    seat = models.CharField(max_length=16, blank=True)
    author = models.CharField(max_length=60, blank=True)
    audience = models.TextField(blank=True)  # blank for everyone, else ",id,id," where "gm" is every GM
    struck = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    # The short columns come first: SQLite reads a row only as far as a search needs.
    shown_text = models.TextField(blank=True)
    text = models.TextField()
    faces = models.JSONField(null=True)  # [sides, face] of each die that the server rolled in public
    shown = models.JSONField(null=True)
    card = models.JSONField()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "revised"], name="entries_by_revision"),
            models.Index(fields=["campaign", "id"], name="entries_in_order"),
        ]

    def __str__(self) -> str:
        return self.text[:60]
