"""The few statements that every command and every opening table runs, each put together once.

The ORM takes longer to compile one than the database takes to run it: a small command costs 0.28 ms this way,
and 1.23 ms through the ORM.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, JSONField, Model, QuerySet, TextField
from django.db.models.base import ModelState
from django.db.models.functions import Cast

M = TypeVar("M", bound=Model)

PAGE = 500  # rows in one query

# What the database is given for a value, by its column's type. Both databases read a bare time as UTC.
WRITERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("CharField", "TextField"), str),
    **dict.fromkeys(("AutoField", "IntegerField", "BigIntegerField"), int),
    "FloatField": float,
    "BooleanField": bool,
    "JSONField": lambda value: to_json(value).decode(),
    "DateTimeField": lambda moment: str(moment.astimezone(UTC))[: -len("+00:00")],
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
    [(key,)] = query(f"{_insert(kind, 1, *values)} RETURNING id", _prepared(kind, values))
    return key


def insert_all(kind: type[M], batch: Sequence[M]) -> None:
    """`bulk_create` in one statement, for a few rows that need not learn their keys."""
    names = [name for name, field in fields_of(kind).items() if field is not kind._meta.auto_field]
    columns = zip(*map(attrgetter(*names), batch), strict=True)
    written = (
        [None if value is None else write(value) for value in column]
        for write, column in zip(_writers(kind, *names), columns, strict=True)
    )
    query(_insert(kind, len(batch), *names), [*chain.from_iterable(zip(*written, strict=True))])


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


def streamed(rows: QuerySet[M], *names: str) -> Iterator[dict[str, Any]]:
    """`rows.values(*names)`, oldest first, however many. orjson reads their JSON, and no query stays open meanwhile."""
    packed = [name for name in names if isinstance(fields_of(rows.model)[name], JSONField)]
    columns = (Cast(name, TextField()) if name in packed else name for name in names)
    ordered, last = rows.order_by("id").values_list("id", *columns), 0
    while page := ordered.filter(id__gt=last)[:PAGE]:
        for key, *values in page:
            row = dict(zip(names, values, strict=True))
            for name in packed:
                row[name] = row[name] and orjson.loads(row[name])
            yield row
            last = key


def to_json(value: object, *, in_order: bool = False) -> bytes:
    """orjson is ten times as quick, but takes no named tuple, and no number past 64 bits."""
    try:
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS * in_order | orjson.OPT_NON_STR_KEYS)
    except TypeError:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=in_order).encode()


def _prepared(kind: type[Model], values: Mapping[str, Any]) -> list[Any]:
    pairs = zip(_writers(kind, *values), values.values(), strict=True)
    return [None if value is None else write(value) for write, value in pairs]


@cache
def _writers(kind: type[Model], *names: str) -> list[Callable[[Any], object]]:
    fields = (fields_of(kind)[name] for name in names)
    return [WRITERS[getattr(each, "target_field", each).get_internal_type()] for each in fields]


def _columns(kind: type[Model], names: Iterable[str]) -> list[str]:
    return [connection.ops.quote_name(str(fields_of(kind)[name].column)) for name in names]


@cache
def _insert(kind: type[Model], rows: int, *names: str) -> str:
    columns, blanks = ", ".join(_columns(kind, names)), f"({', '.join(['%s'] * len(names))})"
    return f"INSERT INTO {kind._meta.db_table} ({columns}) VALUES {', '.join([blanks] * rows)}"


@cache
def _update(kind: type[Model], *names: str) -> str:
    assignments = ", ".join(f"{column} = %s" for column in _columns(kind, names))
    return f"UPDATE {kind._meta.db_table} SET {assignments} WHERE id = %s"


@cache
def _select(kind: type[Model]) -> str:
    return f"SELECT {', '.join(_columns(kind, fields_of(kind)))} FROM {kind._meta.db_table} WHERE campaign_id = %s"
