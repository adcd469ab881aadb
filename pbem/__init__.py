"""An event-sourced play-by-email adjudicator for naval wargames. Start from `Host`."""

from pbem.core.errors import OrdersRefused, Refused
from pbem.referee.host import Host
from pbem.referee.session import Session

__all__ = ["Host", "OrdersRefused", "Refused", "Session"]
