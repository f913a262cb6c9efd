import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.table import Table

STAMP = {"format": "tabletop-design", "version": 1}


def exported(table):
    return table.gm.client.get(f"/t/{table.id}/design/export/").content


def imports(table, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return table.gm.client.post(
        f"/t/{table.id}/design/import/", {"file": SimpleUploadedFile("my.json", content)}
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_design_goes_to_another_campaign_and_undo_takes_it_back(table, encoding):
    table.gm.does("edit_field", field="might", label="Stärke")
    other = Table("freeform")
    had = exported(other)

    assert imports(other, exported(table).decode().encode(encoding)).status_code == 204

    assert exported(other) == exported(table)
    other.gm.does("undo")
    assert exported(other) == had


def test_fields_are_matched_by_name_whatever_keys_the_file_has(table):
    fields = [{"key": "sway", "label": "Might", "section": "Body", "value": 1}]

    imports(table, STAMP | {"fields": fields})

    assert table.snapshot.system.read(table.figure(table.ada))["might"].value == 4
    assert not {"key", "set_aside"} & {*(file := json.loads(exported(table))), *file["fields"][0]}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"Might, 3", "is not a sheet’s design"),
        (b'{"name": "St\xe4rke"}', "is not a sheet’s design"),
        (b" " * (2**20 + 1), "larger than 1 MB"),
        ({"format": "tabletop-character", "version": 2}, "holds a character"),
        (STAMP | {"version": 2}, "newer Tabletop"),
        (STAMP | {"fields": [{"label": "Luck"}]}, "Luck: Section: It cannot be empty."),
        (STAMP | {"fields": [3]}, "Fields, number 1: It must be an object"),
        (STAMP | {"rolls": [{"label": "Try", "formula": "d6 + @luck"}]}, "Try: The sheet has no @luck."),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_file_is_refused_and_changes_nothing(table, content, reason):
    before = table.snapshot.seq

    response = imports(table, content)

    assert (response.status_code, table.snapshot.seq) == (422, before)
    assert reason in response.text
