"""A short memory, so that what a slider leaves unchanged is not computed for each of its stops."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from bayes_core import Data, Distribution

P = ParamSpec("P")
T = TypeVar("T")


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Lists of values are left out: they are quick to work with, and one can fill megabytes."""
    cached: Any = lru_cache(32)(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        for arg in args:
            kinds = type(arg).__mro__  # isinstance is slow on abstract classes
            if (Distribution in kinds and arg.discrete) or (Data in kinds and arg.whole_parameter):  # type: ignore[attr-defined]
                return function(*args, **kwargs)
        return cached(*args, **kwargs)  # type: ignore[no-any-return]

    return call
