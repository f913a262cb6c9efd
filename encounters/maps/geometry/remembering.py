"""A cache for each object, which goes when the object does."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast
from weakref import ref

F = TypeVar("F", bound=Callable[..., Any])


def remembering(most: int) -> Callable[[F], F]:
    """`lru_cache` for a bound method. That would hold its object in a cycle, which the server is slow to free."""

    def wrap(method: Any) -> Any:
        function, owner = method.__func__, ref(method.__self__)
        return lru_cache(most)(lambda *args, **named: function(owner(), *args, **named))

    return cast("Callable[[F], F]", wrap)
