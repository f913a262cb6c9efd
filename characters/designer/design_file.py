"""A design as a JSON file, to take to another campaign."""

from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from characters.designer.saving import RULING, design_of, made, revised, save
from rules.engine.refusal import Refusal
from rules.systems.freeform.design import Design
from tabletop.campaigns.access import Sitting, attachment, seated
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.storage import archives

FORMAT = archives.Format("tabletop-design", 1)
LARGEST_MB = 1


@require_GET
@seated(gm=True)
def download(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    design = design_of(sitting.snapshot)
    plan = design.model_dump(mode="json", exclude={"set_aside": True, "fields": {"__all__": {"key"}}})
    return HttpResponse(
        orjson.dumps(FORMAT.stamp() | plan, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE),
        content_type="application/json",
        headers=attachment(design.name, "json"),
    )


@require_POST
@seated(gm=True)
def upload(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise Refusal("Choose a design file first.")
    if (file.size or 0) > LARGEST_MB * archives.MEGABYTE:
        raise Refusal(f"{file.name} is larger than {LARGEST_MB} MB, so it is not a design.")
    plan = FORMAT.read(file.read())
    del plan["version"]
    sitting.run("import_design", {"plan": plan})
    return trigger_client_event(HttpResponse(status=204), "design:imported")


@command("import_design", "site", ruling=RULING)
def import_design(change: Change, plan: dict[str, Any]) -> None:
    design = made(Design, plan)
    # Another campaign's keys would name the wrong values here, so fields are matched by name alone.
    fields = tuple(revised(each, key="") for each in design.fields)
    save(change, revised(design, fields=fields), f"importing {design.name}")
