"""The site's tables: one model for each table of each system, with a typed column for each field of its `Row`."""

import secrets
from collections.abc import Collection
from functools import cache
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.gear import Listed, Table
from rules.engine.system import AnySystem
from rules.spreadsheets.columns import Column, Faults, checked, columns_of, tidy
from rules.systems import all_systems, system_for


def new_key() -> str:
    return secrets.token_hex(8)


class TableRow(models.Model):
    system: ClassVar[AnySystem]
    table: ClassVar[Table]
    objects: ClassVar["models.Manager[TableRow]"]

    # Inventories follow a row by its key, through renames. A shipped row's key is its shipped name.
    key = models.CharField(max_length=80, unique=True, default=new_key, editable=False)
    name = models.CharField("Name", max_length=80, unique=True)
    retired = models.BooleanField(
        default=False, help_text="Nobody can pick it up. Those who carry it keep it."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def _values(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in columns_of(self.table)}

    def listed(self) -> Listed:
        return Listed(self.table.row.model_validate(self._values()), self.retired)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """The `Row` is the one statement of what is valid."""
        faults = {}
        try:
            for key, value in checked(self.table, self._values()):
                setattr(self, key, value)
        except Faults as found:
            faults = found.by_column
        # Folded here, since SQLite knows the case of ASCII letters only.
        others = type(self).objects.exclude(pk=self.pk).values_list("name", flat=True)
        if "name" not in (exclude or ()) and tidy(self.name).casefold() in map(str.casefold, others):
            faults["name"] = "Another row has this name."
        if faults := {key: fault for key, fault in faults.items() if key not in (exclude or ())}:
            raise ValidationError(dict(faults))


class Delivery(models.Model):
    """A shipped row that this site has been given once, and so may delete for good."""

    table = models.CharField(max_length=80)
    name = models.CharField(max_length=80)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="delivered_once")]

    def __str__(self) -> str:
        return self.name


class Edition(models.Model):
    """Every change to a system's tables gives it a new stamp, so that a process need not read them to find out."""

    system = models.CharField(max_length=20, primary_key=True)
    stamp = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.system


class DeletedRow(models.Model):
    """A row as it last was, for those who still have it."""

    system = models.CharField(max_length=20)
    table = models.CharField(max_length=20)
    key = models.CharField(max_length=80)
    values = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["system", "table", "key"], name="deleted_once")]

    def __str__(self) -> str:
        return self.key


def _field(column: Column) -> "models.Field[Any, Any]":
    options: dict[str, Any] = {"verbose_name": column.title, "help_text": column.help}
    if column.default is not None:
        options["default"] = column.default
    if column.kind == "flag":
        return models.BooleanField(**options)
    if column.kind == "number":
        return models.IntegerField(**options)
    if column.choices:
        options["choices"] = [(value, column.show(value)) for value in column.choices]
    return models.CharField(max_length=column.longest, blank=column.default == "", **options)


def model_for(system: AnySystem, table: Table) -> type[TableRow]:
    """Every design of a system has the same tables."""
    return _model(system_for(system.key), table)


@cache
def _model(system: AnySystem, table: Table) -> type[TableRow]:
    label = f"{system.name} {table.label.lower()}"
    meta = type(
        "Meta", (), {"verbose_name": f"{label} row", "verbose_name_plural": label, "ordering": ["name"]}
    )
    fields = {key: _field(column) for key, column in columns_of(table).items() if key != "name"}
    body = {"__module__": __name__, "Meta": meta, "system": system, "table": table, **fields}
    return type(system.key.title() + table.key.title(), (TableRow,), body)


TABLE_MODELS = tuple(model_for(system, table) for system in all_systems() for table in system.tables)
