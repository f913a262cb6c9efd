from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from encounters import (  # noqa: F401
            action_bar,
            actions,
            company,
            finder,
            forms_ahead,
            items,
            library,
            npcs,
            prepared,
            questions,
            random_encounters,
            samples,
            schemas,
            sheet_edits,
            sheet_panel,
            tracker,
            undo,
        )
        from encounters.adventures import staging
        from encounters.autoplay import automatic, battles, tempers, turns  # noqa: F401
        from encounters.autoplay import panels as autoplay_panels  # noqa: F401
        from encounters.loot import panels as loot_panels  # noqa: F401
        from encounters.loot import permission, stocking, taking  # noqa: F401
        from encounters.loot import schemas as loot_schemas  # noqa: F401
        from encounters.odds import action_odds, dial, meter, simulator, tray_odds  # noqa: F401
        from encounters.pages import buttons, checks, deadliness, monsters, traps, treasure  # noqa: F401
        from encounters.roll_requests import commands, panels  # noqa: F401
        from tabletop.campaigns.commands import FOLLOW_UPS, LAST_FOLLOW_UPS
        from tabletop.live.alarms import ALARMS
        from tabletop.table.new_campaigns import ADVENTURES

        FOLLOW_UPS.extend((permission.lapse, battles.keep_watch))
        LAST_FOLLOW_UPS.append(automatic.keep_time)
        ALARMS.append(automatic.alarm)
        ADVENTURES.update(staging.offers())
