import re
from typing import get_args

from django.db import models

from rules.engine.tactics.battle import Temper
from tabletop.campaigns.models import Piece

_NUMBERED = re.compile(r"(.*) (?:(\d{1,6})|\(([A-Z]{1,3})\))")


def stem_and_number(name: str) -> tuple[str, str]:
    """A name without the number or letter that tells copies apart, and that number or letter."""
    copy = _NUMBERED.fullmatch(name)
    return (copy[1], copy[2] or copy[3]) if copy else (name, "")


class Character(Piece):
    # Being seen names an NPC and makes it known, and can come of a command that undo passes over.
    loose = frozenset(("hidden", "alias", "numbers", "known", "name", "unknown"))

    name = models.CharField(max_length=80)
    alias = models.CharField(max_length=80, blank=True)  # what players know it as, if not its name
    player = models.BooleanField(default=False)
    owner = models.CharField(max_length=16, blank=True)  # a seat
    library = models.BooleanField(default=False)  # an NPC to copy from, not one at the table
    hidden = models.BooleanField(default=False)
    unknown = models.BooleanField(
        default=False
    )  # no player character has seen it, and nobody has introduced it
    numbers = models.BooleanField(default=False)  # players may read this NPC's sheet
    waived = models.BooleanField(default=False)  # the GM allows a sheet that breaks the creation rules
    portrait = models.CharField(max_length=16, blank=True)
    emblem = models.CharField(max_length=40, blank=True, default="")  # blank goes by the name
    origin = models.CharField(max_length=16, blank=True, default="")  # the library NPC that it is a copy of
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    standing = models.JSONField(default=dict)  # question key: answer
    temper = models.CharField(
        max_length=10, blank=True, default="", choices=[(each, each) for each in get_args(Temper)]
    )
    saved_rolls = models.JSONField(default=list)  # [label, notation]

    # What the rules read and write, in the form of `rules.engine.storage`.
    side = models.CharField(max_length=40)
    sheet = models.JSONField()
    status = models.JSONField()
    pools = models.JSONField()
    items = models.JSONField()
    known = models.JSONField(default=list)
    money = models.IntegerField(default=0)
    conditions = models.JSONField(default=list)
    granted = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    def backstage(self, snapshot: object) -> str | None:
        return None if self.unknown else ""

    @property
    def known_as(self) -> str:
        return self.alias or self.name

    @property
    def full_name(self) -> str:
        """For the GM, who needs to know what the players call it too."""
        return f"{self.name} (“{self.alias}”)" if self.alias else self.name


class GearRow(Piece):
    """A campaign's own row, which may lie over one of the site's to change or hide it."""

    table = models.CharField(max_length=20)
    over = models.CharField(max_length=80, blank=True)  # the key of the site's row
    name = models.CharField(max_length=80, blank=True)  # blank goes by whatever the site calls its row
    values = models.JSONField()  # the whole `Row`
    retired = models.BooleanField(default=False)

    class Meta:
        verbose_name = "row"

    def __str__(self) -> str:
        return str(self.values["name"])


class Pending(Piece):
    """An action stopped at a question. It keeps its dice and the state it began in, so it can only go on."""

    undoable = False

    entry = models.CharField(max_length=16)  # its card in the log
    token = models.CharField(max_length=16)  # names this question, so that it is answered once
    locked = models.JSONField()  # characters that nothing else may change meanwhile
    question = models.JSONField()
    run = models.JSONField()

    class Meta:
        verbose_name = "question"

    def __str__(self) -> str:
        return "a question"
