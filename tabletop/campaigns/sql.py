"""The few statements that every command and every opening table runs, each put together once.

The ORM takes longer to compile one than the database takes to run it: a small command costs 0.28 ms this way,
and 1.23 ms through the ORM.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

PLAIN = {
    "CharField": str,
    "TextField": str,
    "BigIntegerField": int,
    "FloatField": float,
    "BooleanField": bool,
}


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


@contextmanager
def unsynced() -> Iterator[None]:
    """For commits that a power cut may take back. SQLite syncs them with the next ordinary one."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    [(usual,)] = query("PRAGMA synchronous", [])
    query("PRAGMA synchronous = NORMAL", [])
    try:
        yield
    finally:
        query(f"PRAGMA synchronous = {usual}", [])


def insert(kind: type[Model], values: Mapping[str, Any]) -> Any:
    """Add a row that has a value for each column but its key, and return the key."""
    return query(f"{_insert(kind, *values)} RETURNING id", _prepared(kind, values, [values.values()])[0])[0][
        0
    ]


def insert_all(kind: type[M], batch: Iterable[M]) -> None:
    """`bulk_create`, for rows that need not learn their keys."""
    names = [name for name, field in fields_of(kind).items() if field is not kind._meta.auto_field]
    values = _prepared(kind, names, map(attrgetter(*names), batch))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_insert(kind, *names), values)


def update(kind: type[Model], key: str | int, values: Mapping[str, Any]) -> None:
    query(_update(kind, *values), [*_prepared(kind, values, [values.values()])[0], key])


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


def _prepared(kind: type[Model], names: Iterable[str], rows: Iterable[Iterable[Any]]) -> list[list[Any]]:
    fields, database = _with_plain_types(kind, *names), connections[DEFAULT_DB_ALIAS]
    return [
        [
            value if type(value) is plain or value is None else _converted(field, value, database)
            for (field, plain), value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]


def _converted(field: Field[Any, Any], value: object, database: BaseDatabaseWrapper) -> Any:
    return (
        to_json(value).decode() if isinstance(field, JSONField) else field.get_db_prep_save(value, database)
    )


@cache
def _with_plain_types(kind: type[Model], *names: str) -> list[tuple[Field[Any, Any], type | None]]:
    """Each field, and the type of value that goes to the database as it is."""
    fields = (fields_of(kind)[name] for name in names)
    return [(each, PLAIN.get(getattr(each, "target_field", each).get_internal_type())) for each in fields]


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
