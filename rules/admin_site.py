"""The admin site, which lists each game's tables under the game."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.template.response import TemplateResponse

Group = dict[str, Any]  # as Django describes an app to its templates


class Site(admin.AdminSite):
    site_header = site_title = "Tabletop"
    index_title = "Admin"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Group]:
        """A group for accounts and campaigns, and one for each game."""
        games: dict[str, Group] = {}
        others = []
        for app in super().get_app_list(request, app_label):
            for entry in app["models"]:
                if app["app_label"] != "rules":
                    others.append(entry | {"label": entry["name"]})
                    continue
                system, table = entry["model"].system, entry["model"].table
                game = {"name": system.name, "accent": system.accent, "mood": system.mood, "models": []}
                games.setdefault(system.key, game)["models"].append(entry | {"label": table.label})
        groups: list[Group] = [{"name": "This site", "models": others}] if others else []
        groups += games.values()
        for group in groups:
            for entry in group["models"]:
                if entry["admin_url"] and request.path.startswith(entry["admin_url"]):
                    group["current"] = entry["current"] = True
        return groups

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> TemplateResponse:
        """Django would name the page for its first group."""
        response = super().app_index(request, app_label, extra_context)
        response.context_data["title"] = apps.get_app_config(app_label).verbose_name  # type: ignore[index]
        return response


class SiteConfig(AdminConfig):
    default_site = "rules.admin_site.Site"
