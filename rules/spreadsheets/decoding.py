"""From a file's bytes to its text."""

import math

from rules.engine.refusal import Refusal

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(data: bytes, otherwise: str = "This is not plain text. Save it as text, in UTF-8.") -> str:
    from charset_normalizer import from_bytes

    # A table is not prose, so scoring readings by how much they look like it garbles UTF-8 such as "−1".
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal(otherwise)
    return str(text)
