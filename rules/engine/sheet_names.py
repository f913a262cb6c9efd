"""The names that `@name` reads off a sheet as it is shown."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from rules.engine.notation import plain_dice
from rules.engine.notation.arithmetic import has_dice
from rules.engine.notation.names import Named, Private, name_of
from rules.engine.refusal import Refusal
from rules.engine.sheets import Trait
from rules.engine.state import Pool

Sections = Mapping[str, Sequence[Trait]]


def or_else(shown: Sequence[Trait], others: Mapping[str, int]) -> list[Trait]:
    """With the numbers that a sheet leaves out, such as untrained skills."""
    had = {name_of(each.label) for each in shown}
    added = {name_of(label): Trait(label, str(value)) for label, value in others.items()}
    return [*shown, *(each for name, each in added.items() if name not in had)]


def names_of(sections: Sections, pools: Iterable[tuple[Pool, int]]) -> dict[str, Named]:
    """A name that two things have means neither. Each then goes by its section, as in `spheres.fate`."""
    claims: dict[str, list[tuple[str, Named]]] = {}
    for section, name, named in _claims(sections, pools):
        if name:
            claims.setdefault(name, []).append((name_of(section), named))
    known: dict[str, Named] = {}
    for name, claimants in claims.items():
        for place, (section, named) in enumerate(claimants, 1):
            full = f"{section}.{name}" if len(claimants) > 1 else name
            known[f"{full}_{place}" if full in known else full] = named
    return known


def _claims(sections: Sections, pools: Iterable[tuple[Pool, int]]) -> Iterator[tuple[str, str, Named]]:
    for section, traits in sections.items():
        for trait in traits:
            if (value := _amount(trait.value)) is not None:
                yield section, name_of(trait.label), Named(trait.label, value)
    for pool, left in pools:
        for name in dict.fromkeys((name_of(pool.label), pool.key)):
            yield "pools", name, (Private if pool.private else Named)(pool.label, left)
            if pool.most is not None:
                yield "pools", f"{name}_max", Named(f"{pool.label} maximum", pool.most)


def _amount(shown: str) -> int | str | None:
    """None for words, and for the likes of "4 / 9"."""
    if re.fullmatch(r"[-+−]?[0-9]+", shown):
        return int(shown.replace("−", "-"))
    with suppress(Refusal):
        dice = plain_dice(shown)
        return str(dice) if has_dice(dice.root) else None
    return None
