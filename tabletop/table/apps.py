from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "tabletop.table"

    def ready(self) -> None:
        # Importing a module registers its commands, panels, dialogs and signal receivers.
        for module in walk_packages([str(Path(__file__).parent)], f"{self.name}."):
            import_module(module.name)
