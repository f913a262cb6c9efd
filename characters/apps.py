from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import cast, dice_tray, finder, inventory, library, portraits, roster, schemas, sheets  # noqa: F401
        from characters.builder import creation, dialogs  # noqa: F401
        from characters.designer import design_file, dialog, fields, rolls, whole  # noqa: F401
        from characters.emblems import choosing  # noqa: F401
        from characters.files import character_file, npc_import  # noqa: F401
        from characters.gear import admin_changes, campaign_rows, one_off_items  # noqa: F401
        from tabletop.campaigns import speakers

        speakers.SOURCES.append(cast.as_speakers)
