"""The site's tables: one model for each table of each system, with a typed column for each field of its `Row`."""

import secrets
from functools import cache
from typing import Any, ClassVar, Literal, get_args, get_origin

from django.core.exceptions import ValidationError
from django.db import models
from pydantic import ValidationError as RowError
from pydantic.fields import FieldInfo

from rules.engine.gear import Row, Table
from rules.engine.system import AnySystem
from rules.systems import all_systems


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

    def row(self) -> Row:
        return self.table.row.model_validate(
            {name: getattr(self, name) for name in self.table.row.model_fields}
        )

    def clean(self) -> None:
        """The `Row` is the one statement of what is valid."""
        try:
            row = self.row()
        except RowError as error:
            raise ValidationError(
                {
                    str(each["loc"][0]) if each["loc"] else "__all__": each["msg"].removeprefix(
                        "Value error, "
                    )
                    for each in error.errors()
                }
            ) from None
        for name, value in row:
            setattr(self, name, value)


def _column(field: FieldInfo) -> "models.Field[Any, Any]":
    options: dict[str, Any] = {"verbose_name": field.title, "help_text": field.description or ""}
    if not field.is_required():
        options["default"] = field.default
    if field.annotation is bool:
        return models.BooleanField(**options)
    if field.annotation is int:
        return models.IntegerField(**options)
    if get_origin(field.annotation) is Literal:
        options["choices"] = [(value, value.replace("_", " ")) for value in get_args(field.annotation)]
    longest = next((rule.max_length for rule in field.metadata if hasattr(rule, "max_length")), 80)
    return models.CharField(max_length=longest, blank=field.default == "", **options)


@cache
def model_for(system: AnySystem, table: Table) -> type[TableRow]:
    label = f"{system.name} {table.label.lower()}"
    meta = type(
        "Meta", (), {"verbose_name": f"{label} row", "verbose_name_plural": label, "ordering": ["name"]}
    )
    columns = {name: _column(field) for name, field in table.row.model_fields.items() if name != "name"}
    body = {"__module__": __name__, "Meta": meta, "system": system, "table": table, **columns}
    return type(system.key.title() + table.key.title(), (TableRow,), body)


TABLE_MODELS = tuple(model_for(system, table) for system in all_systems() for table in system.tables)
