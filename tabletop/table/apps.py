from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "tabletop.table"

    def ready(self) -> None:
        from tabletop.table import backdrops, manual, pause, people, places  # noqa: F401
