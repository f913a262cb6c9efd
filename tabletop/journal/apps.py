from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "tabletop.journal"
    label = "evening"  # which events and exports have stored

    def ready(self) -> None:
        from tabletop.journal import (  # noqa: F401
            bin,
            filing,
            finder,
            handout_panels,
            handouts,
            random_tables,
            reading_aloud,
            schemas,
            versions,
        )
        from tabletop.journal.vault import views  # noqa: F401
