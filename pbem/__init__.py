"""An event-sourced play-by-email adjudicator for naval wargames. Start from `Host`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbem.core.errors import OrdersRefused, Refused
    from pbem.referee.host import Host
    from pbem.referee.session import Session

__all__ = ["Host", "OrdersRefused", "Refused", "Session"]

_MODULES = {
    "Host": "referee.host",
    "OrdersRefused": "core.errors",
    "Refused": "core.errors",
    "Session": "referee.session",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a command loads only what it needs.
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"pbem.{_MODULES[name]}"), name)
