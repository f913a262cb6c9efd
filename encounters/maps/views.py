"""What goes over HTTP: a picture's tiles, and a map file arriving in pieces."""

import hashlib
import shutil
import threading
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from encounters.maps import storage
from encounters.maps.blanking import Placement, blanked, shown_pixels
from encounters.maps.importing.conversion import check_size
from encounters.maps.importing.pyramid import tile_path
from encounters.maps.layout import live_scene
from encounters.maps.limits import MEGABYTE
from encounters.maps.models import Scene
from encounters.maps.pictures import bring_in
from encounters.maps.vision import vision
from rules.engine.refusal import Refusal
from tabletop.campaigns.access import Sitting, seated
from tabletop.campaigns.models import new_id

PIECE = MEGABYTE  # under the body limit that proxies have by default
GONE = "This upload was cancelled."

_decoding = threading.Lock()  # one worker at a time, since each may take gigabytes


@require_GET
@seated()
def tile(request: HttpRequest, sitting: Sitting, folder: str, name: str) -> HttpResponse:
    level, column, row = map(int, name.split("-"))
    snapshot, seat = sitting
    path = tile_path(storage.tiles_of(snapshot.campaign.id) / folder, level, column, row)
    scene = live_scene(snapshot)
    if (
        not (seat.is_gm or (scene and scene.picture and scene.picture["folder"] == folder))
        or not path.exists()
    ):
        raise Http404
    shown = None
    if scene and scene.picture and not seat.is_gm and scene.fog != Scene.Fog.OFF:
        picture, (wide, high) = scene.picture, scene.picture["pixels"]
        placement = Placement(
            picture["left"], picture["top"], picture["width"] / wide, picture["height"] / high
        )
        shown = shown_pixels(vision(snapshot, scene.id).known, placement, level, column, row)
    tag = f'"{"whole" if shown is None else hashlib.blake2b(shown.tobytes(), digest_size=12).hexdigest()}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        path.read_bytes() if shown is None else blanked(path, shown), content_type="image/jpeg"
    )
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise Refusal("The upload’s size or offset is not a whole number.")
    return int(text)


@require_POST
@seated(gm=True)
def begin_upload(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    campaign_id, key = sitting.snapshot.campaign.id, new_id()
    check_size(_number(request.POST.get("size", "")))
    storage.make_room(sitting.snapshot)
    folder = storage.arrivals_of(campaign_id) / key
    folder.mkdir(parents=True)
    (folder / "file").touch()
    (folder / "progress").touch()
    return JsonResponse({"address": reverse("map-upload", args=(campaign_id, key)), "piece": PIECE})


@require_http_methods(["GET", "PUT", "POST", "DELETE"])
@seated(gm=True)
def upload(request: HttpRequest, sitting: Sitting, key: str) -> HttpResponse:
    """PUT adds a piece, POST imports the whole, GET says how far that has got, and DELETE cancels.

    All of an upload's state is in its folder, so any process can take any of these requests.
    """
    folder = storage.arrivals_of(sitting.snapshot.campaign.id) / key
    try:
        if request.method == "PUT":
            _write_piece(folder / "file", _number(request.GET.get("offset", "")), request.body)
        elif request.method == "POST":
            return _import(request, sitting, folder)
        elif request.method == "GET":
            return JsonResponse({"progress": _progress(folder)})
        else:
            shutil.rmtree(folder, ignore_errors=True)
    except FileNotFoundError:
        raise Refusal(GONE) from None
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise Refusal(f"The map could not be stored: {error.strerror}. Tell the host.") from None
    return JsonResponse({})


def _progress(folder: Path) -> float:
    try:
        return (folder / "progress").stat().st_size / 100
    except FileNotFoundError:  # the import has just ended
        return 1


def _write_piece(path: Path, offset: int, piece: bytes) -> None:
    check_size(offset + len(piece))
    if offset > path.stat().st_size:
        raise Refusal("A piece of the file went missing. Upload it again.")
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(piece)


def _import(request: HttpRequest, sitting: Sitting, folder: Path) -> HttpResponse:
    def progress(part: float) -> None:
        # The file's length is the percentage, so a reader never meets half a number. Once the
        # upload is cancelled this raises, which stops the worker.
        with (folder / "progress").open("r+b") as file:
            file.truncate(round(part * 100))

    try:
        if (folder / "file").stat().st_size != _number(request.POST.get("size", "")):
            raise Refusal("Only part of the file arrived. Upload it again.")
        name, scene = request.POST.get("name", ""), request.POST.get("scene", "")
        with _decoding:
            made, plan = bring_in(sitting, folder / "file", name, scene=scene, opened=True, progress=progress)
        # A bare picture has yet to be lined up, and bare walls have yet to get their picture.
        return JsonResponse({"scene": made, "unfinished": not (scene or (plan.squares and plan.pixels))})
    finally:
        shutil.rmtree(folder, ignore_errors=True)
