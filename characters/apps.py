from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import building, inventory, own_items, own_rows, roster  # noqa: F401 (they register commands)
