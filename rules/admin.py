"""The admin's pages for the site's tables, one set for each table of each system."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, re_path

from rules import catalogue
from rules.engine.gear import Listed
from rules.forms import RowForm
from rules.models import TABLE_MODELS, TableRow
from rules.spreadsheets.columns import average_of, columns_of, deals_damage
from rules.spreadsheets.edits import Edit, copy_of

LONGEST_IN_LIST = 120  # longer text is edited on the row's own page
MOST_IN_A_PAGE = 40
MANY_COLUMNS = 12  # more than this need the side bar's room


class Origin(admin.SimpleListFilter):
    title = parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("shipped", "Shipped"), ("added", "Added on this site")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[TableRow]) -> QuerySet[TableRow]:
        keys = list(queryset.model.system.shipped[queryset.model.table.key])
        chosen = {"shipped": queryset.filter(key__in=keys), "added": queryset.exclude(key__in=keys)}
        return chosen.get(self.value() or "", queryset)


class TableAdmin(admin.ModelAdmin[TableRow]):
    form = RowForm
    actions = ("duplicate", "retire", "bring_back")

    class Media:
        css = {"all": ("characters/gear/import.css",)}

    @property
    def has_many_columns(self) -> bool:
        return len(self.list_display) > MANY_COLUMNS

    @property
    def narrow_titles(self) -> set[str]:
        """Those of numbers and ticks. Among many columns, they stand on end."""
        columns = columns_of(self.model.table).values()
        return {"retired", *(each.title for each in columns if each.kind in ("number", "flag"))}

    @admin.display(description="Average damage", empty_value="")
    def average_damage(self, stored: TableRow) -> str | None:
        # Read afresh, since the instance of a form with errors holds what was typed.
        saved = self.model.objects.filter(pk=stored.pk).first()
        return average_of(saved.listed().row) if saved else None

    def get_changelist_form(self, request: HttpRequest, **options: Any) -> Any:
        return super().get_changelist_form(request, form=RowForm, **options)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django pairs a posted page with the table as it is now, place by place. Others may have changed that."""
        if "_save" in request.POST:
            self._drop_deleted_rows(request)
        response = super().changelist_view(request, extra_context)
        listing = (getattr(response, "context_data", None) or {}).get("cl")
        if listing and listing.formset and listing.formset.is_bound:
            listing.result_list = [form.instance for form in listing.formset.forms]
        return response

    def _drop_deleted_rows(self, request: HttpRequest) -> None:
        rows: dict[int, dict[str, str]] = defaultdict(dict)
        posted = request.POST.copy()
        for key, value in request.POST.items():
            if cell := re.fullmatch(r"((?:initial-)?form-)(\d{1,4})(-\w+)", key):
                rows[int(cell[2])][f"{cell[1]}{{}}{cell[3]}"] = str(value)
                del posted[key]
        present = set(map(str, self.model.objects.values_list("pk", flat=True)))
        kept = [cells for _, cells in sorted(rows.items()) if cells.get("form-{}-id") in present]
        for place, cells in enumerate(kept):
            posted.update({key.format(place): value for key, value in cells.items()})
        posted["form-TOTAL_FORMS"] = posted["form-INITIAL_FORMS"] = str(len(kept))
        request.POST = posted  # type: ignore[assignment]
        if gone := len(rows) - len(kept):
            words = f"{gone} of this page’s rows had been deleted meanwhile, and so could not be changed."
            self.message_user(request, words, messages.WARNING)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        edit = Edit(form.before, form.instance.listed())
        return f"{'Added' if add else 'Changed'}: {edit.describe(self.model.table) or 'nothing'}"

    @admin.action(description="Duplicate the selected rows", permissions=["add"])
    def duplicate(self, request: HttpRequest, rows: QuerySet[TableRow]) -> None:
        taken = {each.row.name.casefold() for each in self._rows()}
        edits = []
        for stored in rows:
            edits.append(Edit(None, Listed(copy_of(stored.listed().row, taken))))
            taken.add(edits[-1].after.row.name.casefold())
        self._write(request, "Duplicated", edits)

    @admin.action(description="Retire the selected rows", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[TableRow]) -> None:
        self._write(request, "Retired", _retiring(rows, retired=True))

    @admin.action(description="Bring back the selected rows", permissions=["change"])
    def bring_back(self, request: HttpRequest, rows: QuerySet[TableRow]) -> None:
        self._write(request, "Brought back", _retiring(rows, retired=False))

    def get_urls(self) -> list[URLPattern]:
        guard, name = self.admin_site.admin_view, f"rules_{self.opts.model_name}"
        return [
            path("import/", guard(self.import_view), name=f"{name}_import"),
            path("restore/", guard(self.restore_view), name=f"{name}_restore"),
            re_path(r"^export\.(?P<extension>csv|xlsx)$", guard(self.export_view), name=f"{name}_export"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, extension: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        from rules.spreadsheets.exporting import download  # its libraries take 12 MB, so not at start-up

        return download(self.model.system.key, self.model.table, self._rows(), extension)

    def import_view(self, request: HttpRequest) -> HttpResponse:
        self._check_editor(request)
        from rules.spreadsheets.previewing import preview

        shown = preview(request, self.model.table, self._rows())
        if shown.agreed:
            return self._write(request, "Imported", shown.agreed.edits)
        return self._page(request, "import", "Import", form=shown.draw(request))

    def restore_view(self, request: HttpRequest) -> HttpResponse:
        self._check_editor(request)
        edits = catalogue.restoration(self.model)
        if request.method == "POST":
            return self._write(request, "Restored", edits)
        lines = [
            (e.after.row.name, e.describe(self.model.table) if e.before else "comes back") for e in edits
        ]
        return self._page(request, "restore", "Restore the shipped", lines=lines)

    def _rows(self) -> Iterable[Listed]:
        return catalogue.rows_of(self.model).values()

    def _check_editor(self, request: HttpRequest) -> None:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied

    def _page(self, request: HttpRequest, template: str, verb: str, **context: Any) -> HttpResponse:
        context |= {
            "opts": self.opts,
            "media": self.media,
            "title": f"{verb} {self.opts.verbose_name_plural}",
        }
        return TemplateResponse(
            request, f"admin/rules/{template}.html", self.admin_site.each_context(request) | context
        )

    def _write(self, request: HttpRequest, verb: str, edits: Iterable[Edit]) -> HttpResponse:
        """Carry out the edits, and put each in its row's history."""
        with transaction.atomic():
            written = catalogue.write(self.model, edits)
            ids, kind = (
                dict(self.model.objects.values_list("key", "pk")),
                ContentType.objects.get_for_model(self.model),
            )
            LogEntry.objects.bulk_create(
                LogEntry(
                    user_id=request.user.pk,
                    content_type=kind,
                    object_id=str(ids[key]),
                    object_repr=edit.after.row.name,
                    action_flag=CHANGE if edit.before else ADDITION,
                    change_message=f"{verb}: {edit.describe(self.model.table)}",
                )
                for key, edit in written.items()
            )
        self.message_user(request, f"{verb} {len(written):,} row{'s' * (len(written) != 1)}.")
        return redirect(f"admin:rules_{self.opts.model_name}_changelist")


def _retiring(rows: Iterable[TableRow], *, retired: bool) -> Iterator[Edit]:
    return (Edit(each, each._replace(retired=retired)) for each in map(TableRow.listed, rows))


def _register(model: type[TableRow]) -> None:
    columns = columns_of(model.table).values()
    short = [each.key for each in columns if each.key != "name" and each.longest <= LONGEST_IN_LIST]
    average = ["average_damage"] if deals_damage(model.table) else []
    # A row posts its id, its tick and two fields for each cell, and Django takes only so many fields.
    rows = min(MOST_IN_A_PAGE, (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 20) // (2 * len(short) + 4))
    admin.site.register(
        model,
        TableAdmin,
        fields=(*columns_of(model.table), *average, "retired"),
        readonly_fields=average,
        list_display=("name", *short, *average, "retired"),
        list_editable=(*short, "retired"),
        list_per_page=rows,
        list_max_show_all=rows,
        list_filter=("retired", Origin, *(each.key for each in columns if each.kind in ("flag", "choice"))),
        search_fields=[each.key for each in columns if each.kind == "text"],
    )


for each_model in TABLE_MODELS:
    _register(each_model)
