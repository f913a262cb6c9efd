"""Where a campaign's map pictures lie: a folder of tiles each, which never changes once it is made."""

import os
import shutil
import time
from pathlib import Path

from encounters.maps.limits import MEGABYTE, MOST_STORED
from encounters.maps.models import Scene
from rules.engine.refusal import Refusal
from tabletop.campaigns.lifecycle import uploads_of
from tabletop.campaigns.snapshot import Snapshot

DAY = 24 * 60 * 60
KEPT_FOR_UNDO = 7 * DAY


def tiles_of(campaign_id: str) -> Path:
    return uploads_of(campaign_id) / "maps"


def arrivals_of(campaign_id: str) -> Path:
    return uploads_of(campaign_id) / "arriving"


def retire(scene: Scene) -> None:
    """Note that a scene is giving up its picture. Undo may want it back, so it is swept only later."""
    if scene.picture and (folder := tiles_of(scene.campaign_id) / scene.picture["folder"]).exists():
        os.utime(folder)


def make_room(snapshot: Snapshot) -> None:
    """Sweep away abandoned uploads and retired pictures, and refuse if the campaign is still full."""
    tiles, arrivals = tiles_of(snapshot.campaign.id), arrivals_of(snapshot.campaign.id)
    used = {scene.picture["folder"] for scene in snapshot.of(Scene).values() if scene.picture}
    for parent, kept_for in ((tiles, KEPT_FOR_UNDO), (arrivals, DAY)):
        for folder in parent.glob("*"):
            if folder.name not in used and folder.stat().st_mtime < time.time() - kept_for:
                shutil.rmtree(folder)
    if sum(file.stat().st_size for parent in (tiles, arrivals) for file in parent.glob("*/*")) > MOST_STORED:
        raise Refusal(
            f"This campaign holds its limit of {MOST_STORED // MEGABYTE:,} MB of maps. "
            "A deleted scene’s picture is freed after a week."
        )
