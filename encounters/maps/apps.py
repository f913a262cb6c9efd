from django.apps import AppConfig


class MapsConfig(AppConfig):
    name = "encounters.maps"

    def ready(self) -> None:
        from characters import roster
        from encounters.maps import (  # noqa: F401
            dialogs,
            discovery,
            drawing,
            feed,
            fog,
            lights,
            moving,
            pictures,
            pins,
            placing,
            props,
            relays,
            scenes,
            schemas,
            stairs,
            thumbnails,
            tokens,
            walls,
            whereabouts,
        )
        from tabletop.campaigns.commands import FOLLOW_UPS
        from tabletop.table.campaign_cards import MAP_THUMBNAILS

        roster.MAP_IS_OPEN.append(whereabouts.map_is_open)
        MAP_THUMBNAILS.append(thumbnails.addresses)
        FOLLOW_UPS.append(discovery.explore)
