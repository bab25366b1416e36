"""How slow, pure code tells the page how far it has got, without knowing about the page."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[float], object] | None] = ContextVar("listener", default=None)
