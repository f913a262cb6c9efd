from django.urls import path

from tabletop.table.transfer import printing, views

urlpatterns = [
    path("import/", views.begin_import, name="import-campaign"),
    path("import/<slug:key>/", views.campaign_upload, name="campaign-upload"),
    path("t/<slug:campaign_id>/export/", views.export_campaign, name="export-campaign"),
    path("t/<slug:campaign_id>/characters/import/", views.import_character, name="import-character"),
    path(
        "t/<slug:campaign_id>/characters/<slug:character>/export/",
        views.export_character,
        name="export-character",
    ),
    path(
        "t/<slug:campaign_id>/characters/<slug:character>/print/", printing.printable, name="print-character"
    ),
]
