"""The host's view of campaigns: whose each is, handing one over, and deleting one."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from tabletop.campaigns import commands, lifecycle
from tabletop.campaigns.models import Campaign, Seat

Doomed = tuple[
    list[str], dict[str, int], set[str], list[str]
]  # listed, counted, permissions lacking, protected


class HandOverForm(forms.ModelForm[Campaign]):
    heir = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("username"),
        label="Hand it over to",
        help_text="They become its GM, and the present GM loses their seat. The table is told.",
    )


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    """A campaign changes only through commands, and its links stay with its GM."""

    form = HandOverForm
    list_display = readonly_fields = ("name", "id", "system", "gm", "archived", "created")
    fields = (*readonly_fields, "heir")
    list_filter = ("system", "archived")
    search_fields = ("name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        founder = Seat.objects.filter(campaign=OuterRef("pk"), founder=True)
        return super().get_queryset(request).annotate(account=Subquery(founder.values("user__username")[:1]))

    @admin.display(description="GM’s account", empty_value="None")
    def gm(self, campaign: Any) -> Any:
        return campaign.account

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        heir = form.cleaned_data["heir"]
        fields = {"user": heir.pk, "name": heir.username[:40]}
        transaction.on_commit(lambda: commands.run(obj.id, commands.SITE, "hand_campaign_over", fields))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Doomed:
        """The stock page would list every line of the log."""
        listed = [f"{each}, with its characters, log and pictures" for each in objs]
        return listed, {"campaigns": len(listed)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        campaign_id = obj.id
        transaction.on_commit(lambda: lifecycle.delete(campaign_id))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        for campaign in queryset:
            self.delete_model(request, campaign)


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(auth.UserAdmin[User]):
    readonly_fields = ("last_login", "date_joined")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Doomed:
        """An account cannot go while it is the GM of a campaign."""
        listed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        stranded = [
            format_html(
                '{} is the GM of <a href="{}">{}</a>. Hand it over there, or delete it.',
                seat.user,
                reverse("admin:campaigns_campaign_change", args=[seat.campaign_id]),
                seat.campaign,
            )
            for seat in Seat.objects.filter(user__in=objs, founder=True).select_related("campaign", "user")
        ]
        return listed, counts, lacking, [*protected, *stranded]
