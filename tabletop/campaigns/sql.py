"""The few statements that every command and every opening table runs, each put together once.

The ORM takes longer to compile one than the database takes to run it: a small command costs 0.28 ms this way,
and 1.23 ms through the ORM.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


@cache
def fields_of(kind: type[Model]) -> Mapping[str, Field[Any, Any]]:
    return {field.attname: field for field in kind._meta.concrete_fields}


def instance(kind: type[M], values: Iterable[tuple[str, Any]]) -> M:
    """A stored row from the values of all its fields. `Model.from_db` does the same at five times the cost."""
    row = kind.__new__(kind)
    state = row._state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    row.__dict__.update(values)
    return row


def query(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def insert(kind: type[Model], values: Mapping[str, Any]) -> Any:
    """Add a row that has a value for each column but its key, and return the key."""
    return query(f"{_insert(kind, *values)} RETURNING id", _prepared(kind, values))[0][0]


def insert_all(kind: type[M], batch: Iterable[M]) -> None:
    """`bulk_create`, for rows that need not learn their keys."""
    names = [name for name, field in fields_of(kind).items() if field is not kind._meta.auto_field]
    values = [_prepared(kind, {name: getattr(row, name) for name in names}) for row in batch]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_insert(kind, *names), values)


def update(kind: type[Model], key: str | int, values: Mapping[str, Any]) -> None:
    query(_update(kind, *values), [*_prepared(kind, values), key])


def in_campaign(kind: type[M], campaign_id: str) -> list[M]:
    """For pieces, whose fields hold only JSON values."""
    fields = fields_of(kind)
    found = [instance(kind, zip(fields, row, strict=True)) for row in query(_select(kind), [campaign_id])]
    for name, field in fields.items():
        if isinstance(field, JSONField):
            for values in map(vars, found):
                values[name] = None if values[name] is None else orjson.loads(values[name])
    return found


def to_json(value: object, *, in_order: bool = False) -> bytes:
    """orjson is ten times as quick, but takes no named tuple, and no number past 64 bits."""
    try:
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS * in_order | orjson.OPT_NON_STR_KEYS)
    except TypeError:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=in_order).encode()


def _prepared(kind: type[Model], values: Mapping[str, Any]) -> list[Any]:
    fields, database = fields_of(kind), connections[DEFAULT_DB_ALIAS]
    return [
        to_json(value).decode()
        if value is not None and isinstance(fields[name], JSONField)
        else fields[name].get_db_prep_save(value, database)
        for name, value in values.items()
    ]


def _columns(kind: type[Model], names: Iterable[str]) -> list[str]:
    return [connection.ops.quote_name(str(fields_of(kind)[name].column)) for name in names]


@cache
def _insert(kind: type[Model], *names: str) -> str:
    columns, blanks = ", ".join(_columns(kind, names)), ", ".join(["%s"] * len(names))
    return f"INSERT INTO {kind._meta.db_table} ({columns}) VALUES ({blanks})"


@cache
def _update(kind: type[Model], *names: str) -> str:
    assignments = ", ".join(f"{column} = %s" for column in _columns(kind, names))
    return f"UPDATE {kind._meta.db_table} SET {assignments} WHERE id = %s"


@cache
def _select(kind: type[Model]) -> str:
    return f"SELECT {', '.join(_columns(kind, fields_of(kind)))} FROM {kind._meta.db_table} WHERE campaign_id = %s"
