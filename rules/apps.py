from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Tables"

    def ready(self) -> None:
        from rules.catalogue import load_shipped

        post_migrate.connect(load_shipped, sender=self)
