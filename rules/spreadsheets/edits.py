"""A change to one row, the same whether a form, a file or a restore makes it."""

from collections.abc import Container
from itertools import count
from typing import NamedTuple

from rules.engine.gear import Row, Table
from rules.spreadsheets.columns import RETIRED, columns_of


class Listed(NamedTuple):
    row: Row
    retired: bool = False

    def cells(self, table: Table) -> dict[str, str]:
        """Each column as people read it, by title."""
        shown = {each.title: each.show(getattr(self.row, each.key)) for each in columns_of(table).values()}
        return shown | {RETIRED.title: RETIRED.show(self.retired)}


class Edit(NamedTuple):
    before: Listed | None
    after: Listed

    @property
    def kind(self) -> str:
        return "new" if self.before is None else "unchanged" if self.before == self.after else "changed"

    def describe(self, table: Table) -> str:
        """What differs, as in "Weight 1 → 2". For a new row, all its columns."""
        new = self.after.cells(table)
        if self.before is None:
            silent = ("Name",) if self.after.retired else ("Name", RETIRED.title)
            return ", ".join(f"{title} {cell}" for title, cell in new.items() if cell and title not in silent)
        old = self.before.cells(table)
        return ", ".join(
            f"{title} {old[title] or '(empty)'} → {cell or '(empty)'}"
            for title, cell in new.items()
            if cell != old[title]
        )


def copy_of(row: Row, taken: Container[str]) -> Row:
    """The row under a name that is not among the case-folded names `taken`."""
    names = (f"{row.name[:64].rstrip()} (copy{f' {number}' * (number > 1)})" for number in count(1))
    return row.model_copy(update={"name": next(name for name in names if name.casefold() not in taken)})
