"""How much an import may be. docs/tables.md states the same figures."""

MOST_ROWS = 10_000  # in one import, and among one campaign's own rows
LAST_ROW = 25_000  # leaves room for titles and empty rows
MOST_COLUMNS = 60
MOST_MB = 2  # of a file, and of the text in its cells, which a preview carries in a form field
MOST_BYTES = MOST_MB * 2**20
MOST_UNPACKED_MB = 12
MOST_SECONDS = 15  # of processor time to check the rows, which only outlandish dice come near

TOO_LARGE = f"That is larger than {MOST_MB} MB. Import it in parts."
TOO_LONG = f"That has more than {MOST_ROWS:,} rows. Import it in parts."
