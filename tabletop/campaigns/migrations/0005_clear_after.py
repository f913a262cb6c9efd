from typing import Any

from django.db import migrations, models
from django.utils import timezone


def mark_abandoned_imports(apps: Any, schema_editor: Any) -> None:
    seated = apps.get_model("campaigns", "Seat").objects.values("campaign")
    abandoned = apps.get_model("campaigns", "Campaign").objects.filter(invite=None).exclude(id__in=seated)
    abandoned.update(clear_after=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_backdrop")]

    operations = [
        migrations.AddField("campaign", "clear_after", models.DateTimeField(editable=False, null=True)),
        migrations.RunPython(mark_abandoned_imports, migrations.RunPython.noop),
    ]
