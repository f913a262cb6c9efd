from django.urls import path

from tabletop.table.gear import views

urlpatterns = [
    path("t/<slug:campaign_id>/tables/<slug:table>/import/", views.import_table, name="import-table"),
    path(
        "t/<slug:campaign_id>/tables/<slug:table>.<slug:extension>", views.export_table, name="export-table"
    ),
]
