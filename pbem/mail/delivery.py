"""What follows any change: built-in players answer, and the outbox is sent."""

from datetime import timedelta

from pbem.mail.sending import outbox
from pbem.mail.settings import Settings
from pbem.referee import slots
from pbem.referee.club import games as club_games
from pbem.referee.host import Host
from pbem.referee.notices import alert_to_templates
from pbem.referee.schedule import stops, timers


def deliver(host: Host, settings: Settings) -> int:
    """Returns how many letters were sent."""
    if host.store.get(slots.HEARTBEAT) is None:  # so that time before the first round is an outage
        stops.note_working(host, timedelta())
    club_games.tend(host, settings.own)
    timers.tend(host)
    sent = outbox.send(host, settings)
    if alert_to_templates(host):  # afterwards, as it is sending that finds them out
        sent += outbox.send(host, settings)
    return sent
