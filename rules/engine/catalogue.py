"""Rows by identity, and keeping characters in step with them as they are changed and renamed."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

from rules.engine.gear import Item, Listed, Row, Tables
from rules.engine.lamps import LIGHTS
from rules.engine.state import AnyCharacter
from rules.engine.system import AnySystem

LONGEST_NAME = 60  # that a sheet can hold


def named(row: Row, name: str) -> Row:
    return row if row.name == name else row.model_copy(update={"name": name})


def _loosely(name: str) -> str:
    return name.casefold().replace("’", "'")


def free_name(name: str, taken: Container[str], mark: str = "") -> str:
    """The name, or if it is among the case-folded names `taken`, the name with a mark that sets it apart."""
    marks = (f"{mark} {number}".strip() if number > 1 else mark for number in count(1 if mark else 2))
    marked = (f"{name[: LONGEST_NAME - 12].rstrip()} ({each})" for each in marks)
    return (
        name
        if name.casefold() not in taken
        else next(each for each in marked if each.casefold() not in taken)
    )


@dataclass(frozen=True, eq=False)
class Catalogue:
    system: AnySystem
    by_key: Mapping[str, Mapping[str, Listed]]  # by table. No two in a table have one name
    deleted: Mapping[tuple[str, str], Row]  # by table and key, as they last were

    @cached_property
    def keys(self) -> dict[str, dict[str, str]]:
        """By table and name, in the order of the names."""
        return {
            table: dict(
                sorted(
                    ((each.row.name, key) for key, each in rows.items()), key=lambda pair: pair[0].casefold()
                )
            )
            for table, rows in self.by_key.items()
        }

    @cached_property
    def listed(self) -> dict[str, dict[str, Listed]]:
        """By table and name, retired rows included."""
        return {
            table: {name: self.by_key[table][key] for name, key in keys.items()}
            for table, keys in self.keys.items()
        }

    @cached_property
    def tables(self) -> Tables:
        """What can be picked up or looked up."""
        return {
            table: {name: each.row for name, each in rows.items() if not each.retired}
            for table, rows in self.listed.items()
        }

    @cached_property
    def _spellings(self) -> dict[tuple[str, str], str]:
        return {(table, name.casefold()): name for table, rows in self.tables.items() for name in rows}

    def spelled(self, table: str, name: str) -> str | None:
        """A name as `tables` has it, in whatever letter case it was typed."""
        return self._spellings.get((table, name.casefold()))

    def is_bare_hands(self, table: str, name: str) -> bool:
        return self.keys[table].get(name) == self.system.table(table).bare_hands

    def things(self, table: str) -> list[Row]:
        """The rows of a table that can be picked up."""
        return [row for name, row in self.tables[table].items() if not self.is_bare_hands(table, name)]

    @cached_property
    def _things(self) -> dict[str, Item]:
        """By loosely spelled name. "Rope" finds "Rope, 15 steps", unless another row begins so too."""
        items = [
            Item(row.name, 1, table.key, row, source=self.keys[table.key][row.name])
            for table in self.system.tables
            if table.carried
            for row in self.things(table.key)
        ]
        heads = Counter(_loosely(each.name).partition(",")[0] for each in items)
        short = {head: each for each in items if heads[head := _loosely(each.name).partition(",")[0]] == 1}
        return short | {_loosely(each.name): each for each in reversed(items)}

    def thing_called(self, name: str) -> Item | None:
        return self._things.get(_loosely(name))

    def present(self, item: Item) -> Item:
        """An item that no character carries, with its row's present name and numbers."""
        row = self.row_of(item := self._tied(item))
        return item._replace(name=row.name, row=row) if row else item

    def row_of(self, item: Item) -> Row | None:
        """The row that an item follows, as it is now."""
        listed = self.by_key[item.table].get(item.source) if item.source else None
        return listed.row if listed else self.deleted.get((item.table, item.source))

    def follow(self, character: AnyCharacter) -> None:
        """Give a character its rows' present names and numbers, and tie to a row whatever is not tied yet."""
        character.carry(map(self._tied, character.items))
        character.known = tuple(map(self._tied, character.known))
        names = self._new_names(character)

        def present(item: Item) -> Item:
            if item.row is None:
                return item
            name = names.get((item.table, item.name.casefold()), item.name)
            return item._replace(name=name, row=named(self.row_of(item) or item.row, name))

        character.carry(map(present, character.items))
        character.known = tuple(map(present, character.known))
        if names:
            self.system.rename(character, lambda table, name: names.get((table, name.casefold()), name))
        character.known = self._known(character)

    def _tied(self, item: Item) -> Item:
        # A plain "Torch" is the shipped one. A row that is renamed to match a plain thing does not take it over.
        name = None if item.row else self.spelled(LIGHTS.key, item.name)
        if name and self.keys[LIGHTS.key][name] == name:
            item = item._replace(name=name, table=LIGHTS.key, row=self.tables[LIGHTS.key][name])
        if item.row and not item.source and self.tables[item.table].get(item.name) == item.row:
            return item._replace(source=self.keys[item.table][item.name])
        return item

    @cached_property
    def _reserved(self) -> dict[str, set[str]]:
        """By table, and case-folded."""
        found = {*self.system.reserved_names(self.tables)}
        return {key: {name.casefold() for table, name in found if table == key} for key in self.tables}

    def _new_names(self, character: AnyCharacter) -> dict[tuple[str, str], str]:
        """By table and case-folded old name. A new name never swallows another thing, or takes on its meaning."""
        rows = ((item, self.row_of(item)) for item in (*character.items, *character.known))
        names = {
            (item.table, item.name.casefold()): row.name
            for item, row in rows
            if row and row.name != item.name
        }
        if names:
            on_sheet = (name for _, name in self.system.rows_named(character.sheet))
            used = {name.casefold() for name in (*on_sheet, *(item.name for item in character.items))}
            taken = used - {old for _, old in names}
            for (table, old), new in names.items():
                if old in used:
                    names[table, old] = free_name(new, taken | self._reserved[table])
                    taken.add(names[table, old].casefold())
        return names

    def _known(self, character: AnyCharacter) -> tuple[Item, ...]:
        """One entry for each row that the sheet names."""
        wanted = dict.fromkeys(
            (table, name.casefold()) for table, name in self.system.rows_named(character.sheet)
        )
        known = [
            item for item in character.known if item.slot or (item.table, item.name.casefold()) in wanted
        ]
        had = {(item.table, item.name.casefold()) for item in known}
        for table, folded in wanted:
            if (table, folded) not in had and (name := self.spelled(table, folded)):
                key = self.keys[table][name]
                elsewhere = (
                    item.name != name
                    for item in (*character.items, *known)
                    if (item.table, item.source) == (table, key)
                )
                if not any(elsewhere):
                    known.append(Item(name, 1, table, self.tables[table][name], source=key))
        return tuple(known)


@lru_cache(64)
def shipped_catalogue(system: AnySystem) -> Catalogue:
    """A shipped row's key is the name that it is shipped with."""
    by_key = {
        table: {name: Listed(row) for name, row in rows.items()} for table, rows in system.shipped.items()
    }
    return Catalogue(system, by_key, {})
