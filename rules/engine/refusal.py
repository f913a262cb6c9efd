from pydantic import ValidationError


class Refusal(Exception):
    """Something cannot be done. The reason is a sentence that the person can act on."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details  # what a form needs in order to try again

    @classmethod
    def invalid(cls, error: ValidationError, subject: str = "") -> "Refusal":
        """Name the first field that failed validation, and why."""
        first = error.errors(include_url=False, include_input=False)[0]
        field = " ".join(str(part).replace("_", " ")[:40] for part in first["loc"]).capitalize()
        cause = first["msg"].removeprefix("Value error, ").rstrip(".")
        return cls(": ".join(filter(None, (subject, field, cause))) + ".")
