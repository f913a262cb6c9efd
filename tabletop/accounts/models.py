from django.conf import settings
from django.db import models


class Ticket(models.Model):
    """A link that works once. Only a digest of its secret is kept."""

    class Purpose(models.TextChoices):
        HOST = "host"
        GM = "gm"
        LOGIN = "login"

    digest = models.CharField(primary_key=True, max_length=64)
    purpose = models.CharField(max_length=5, choices=Purpose)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.purpose} ticket"
