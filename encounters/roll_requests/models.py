from django.db import models

from tabletop.campaigns.models import Piece

LABEL = "evening"  # which events and exports have stored. Its migrations are in tabletop/journal


class RollRequest(Piece):
    """A check that the GM has asked for, until they close it."""

    undoable = False

    characters = models.JSONField()
    action = models.TextField(default="check")
    inputs = models.JSONField()
    privacy = models.CharField(max_length=10)
    label = models.TextField()
    shown = models.TextField()  # the label as players read it
    stopped = models.JSONField(default=dict)  # character: the entry of a roll that stopped at a question

    class Meta:
        app_label = LABEL
        verbose_name = "request"

    def __str__(self) -> str:
        return self.label


class AskedRoll(Piece):
    """One character's result. It is apart from its request so that undo can take it back, open or closed."""

    request = models.CharField(max_length=16)
    character = models.CharField(max_length=16)
    working = models.TextField()
    verdict = models.TextField()
    tone = models.CharField(max_length=10, blank=True)

    class Meta:
        app_label = LABEL
        verbose_name = "roll"

    def __str__(self) -> str:
        return "a roll"
