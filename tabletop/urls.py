from django.contrib import admin
from django.urls import include, path

from tabletop.server.health import healthz

IN_A_CAMPAIGN = ("tabletop.log", "tabletop.journal", "characters", "encounters", "encounters.maps")

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("tabletop.accounts.urls")),
    path("", include("tabletop.table.urls")),
    path("", include("tabletop.transfer.urls")),
    *(path("t/<slug:campaign_id>/", include(f"{app}.urls")) for app in IN_A_CAMPAIGN),
]

handler400 = "tabletop.server.errors.bad_request"
handler403 = "tabletop.server.errors.forbidden"
handler404 = "tabletop.server.errors.not_found"
handler500 = "tabletop.server.errors.server_error"
