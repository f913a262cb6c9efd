from django.urls import path

from characters import portraits
from characters.designer import design_file
from characters.files import npc_import, printing
from characters.files import views as files
from characters.gear import views as gear

urlpatterns = [
    path("portraits/<slug:key>.webp", portraits.portrait, name="portrait"),
    path("characters/import/", files.import_character, name="import-character"),
    path("design/export/", design_file.download, name="export-design"),
    path("design/import/", design_file.upload, name="import-design"),
    path("library/import/", npc_import.upload, name="import-npcs"),
    path("characters/<slug:character>/portrait/", portraits.upload_portrait, name="upload-portrait"),
    path("characters/<slug:character>/export/", files.export_character, name="export-character"),
    path("characters/<slug:character>/print/", printing.printable, name="print-character"),
    path("tables/<slug:table>/", gear.table_rows, name="table-rows"),
    path("tables/<slug:table>/import/", gear.import_table, name="import-table"),
    path("tables/<slug:table>.<slug:extension>", gear.export_table, name="export-table"),
]
