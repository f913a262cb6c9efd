"""Writes whichever of the present formats' fixtures are missing: `python -m tests.transfer.make_formats`.

Once a release has written a format, its fixture is never made again.
"""

import tempfile
from argparse import Namespace
from pathlib import Path

from tabletop import backups, site

FOLDER = Path(__file__).parent / "formats"


def main(directory):
    site.open_site(Namespace(data_dir=directory))
    from tabletop.table.transfer import character_files, records
    from tests.support.table import Table
    from tests.transfer.luggage import exported, furnish

    table = Table()
    table.hero = table.add("Ada", table.owner, strength=1, speed=1, weapon="Longsword", armour="Leather")
    table.add("Brigand", weapon="Shortsword")
    table.gm.does("act", action="join_fight")
    furnish(table)
    character = table.gm.client.get(f"/t/{table.id}/characters/{table.hero}/export/").content
    backups.back_up(Path(directory), backup := Path(directory) / "backup.zip")
    for name, content in {
        f"character-{character_files.FORMAT.version}.json": character,
        f"campaign-{records.FORMAT.version}.zip": exported(table.gm),
        f"backup-{backups.FORMAT.version}.zip": backup.read_bytes(),
    }.items():
        if not (FOLDER / name).exists():
            (FOLDER / name).write_bytes(content)
            print(f"Wrote {name}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
