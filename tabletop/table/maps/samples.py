from typing import Any

from django.dispatch import receiver

from encounters.maps.samples.staging import stage
from rules.engine.casting import Sample
from tabletop.campaigns.change import Change
from tabletop.table.samples import furnishing


@receiver(furnishing)
def furnish_with_scene(change: Change, sample: Sample, **signal: Any) -> None:
    stage(change, sample.name)
