import json
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from rules.engine.dice_groups import by_label
from rules.systems import system_for
from tabletop import formatting


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options)
    env.globals.update(static=static, url=url, icon=icon, command=command, opens=opens, accent=accent)
    env.globals.update(attributes=attributes, emblem_url=emblem_url, mood_picture=mood_picture)
    env.filters.update(signed=signed, slug=slug, formatted=lambda html: Markup(formatting.cleaned(html)))
    env.filters.update(by_label=by_label)
    return env


@lru_cache(4096)
def url(name: str, *args: str) -> str:
    return reverse(name, args=args)


@lru_cache
def icon(name: str) -> Markup:
    """One of templates/icons.html."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


@lru_cache(1024)
def emblem_url(key: str) -> str:
    return static(f"emblems/{key}.svg")


def accent(system: str) -> str:
    return system_for(system).accent


def mood_picture(mood: str) -> str:
    return static(f"table/moods/{mood}.svg")


_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _attribute(name: str, value: object) -> Markup:
    return Markup(f'{name}="{escape(_as_json(value))}"')


def attributes(named: Mapping[str, object]) -> Markup:
    """Whatever is not text is written as JSON."""
    return Markup(" ").join(
        Markup('{}="{}"').format(name, value) if isinstance(value, str) else _attribute(name, value)
        for name, value in named.items()
    )


def command(name: str, /, **fields: Any) -> Markup:
    """Makes a button send this command, or a form send it with its fields."""
    return _attribute("data-command", {"type": name, **fields})


def opens(name: str, /, **about: Any) -> Markup:
    """Makes a button open this dialog."""
    return _attribute("data-opens", {"name": name, **about})


def slug(text: str) -> str:
    """Any text as an element id."""
    return f"{zlib.crc32(text.encode()):x}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
