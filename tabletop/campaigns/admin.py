from django.contrib import admin
from django.http import HttpRequest

from tabletop.campaigns.models import Campaign


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    """Read-only, since a campaign changes only through commands. Its links stay with its GM."""

    list_display = fields = ("name", "id", "system", "archived", "created")
    list_filter = ("system", "archived")
    search_fields = ("name",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False
