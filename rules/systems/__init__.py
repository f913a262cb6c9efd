"""The games. Each package here exports `SYSTEM`, and is found by being here."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rules.engine.refusal import Refusal
from rules.engine.system import AnySystem

KEYS = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


@cache
def system_for(key: str) -> AnySystem:
    if key not in KEYS:
        raise Refusal(f"There is no system “{key[:40]}”. There are: {', '.join(KEYS)}.")
    system: AnySystem = import_module(f"{__name__}.{key}").SYSTEM
    return system


def all_systems() -> list[AnySystem]:
    return [system_for(key) for key in KEYS]
