"""Working through the inbox, so that no one message stops the others or is passed over."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

import msgspec

from pbem.core.errors import Refused
from pbem.mail.failures import Failure
from pbem.mail.reading.parts import LARGEST
from pbem.mail.replies.dispatch import IGNORED, handle
from pbem.mail.settings import Mailbox, MailTrouble, Settings
from pbem.mail.transport import imap
from pbem.mail.transport.imap import Declined, Inbox
from pbem.referee import slots
from pbem.referee.host import Host
from pbem.referee.notices import alert, once, say, to_host
from pbem.store.slots import Slot
from pbem.store.store import Unavailable, Writes

# A message that cannot be read may hold someone's orders, so deadlines wait for it. They do not
# wait for ever, as it may as well be an advertisement.
WAIT_FOR_UNREAD = timedelta(days=2)


class Backlog(msgspec.Struct):
    """The messages up to the last one read that still need something done, by UID."""

    unread: dict[int, Failure] = {}
    unfiled: list[int] = []


def collect(host: Host, settings: Settings, mailbox: Mailbox, log: Callable[[str], None]) -> bool:
    """Handle all new mail. Says whether deadlines may be applied. Raises `MailTrouble`."""
    with host.store.exclusive("inbox") as ours:
        if not ours:
            raise MailTrouble("another pbem is still reading the mailbox")
        with imap.connect(host.home, mailbox) as inbox:
            reader = _Reader(host, settings, inbox, log)
            reader.work()
    now = host.clock()
    return all(now - each.since > WAIT_FOR_UNREAD for each in reader.backlog.unread.values())


def skip_old_mail(host: Host, inbox: Inbox) -> None:
    host.store.commit(Writes(entries=[_last_read(inbox).holding(inbox.last)]))


def backlog(host: Host, inbox: Inbox) -> Backlog:
    return host.store.get(_backlog(inbox)) or Backlog()


def _last_read(inbox: Inbox) -> Slot[int]:
    return Slot(f"read/{inbox.identity}", int)


def _backlog(inbox: Inbox) -> Slot[Backlog]:
    return Slot(f"backlog/{inbox.identity}", Backlog)


class _Reader:
    def __init__(
        self, host: Host, settings: Settings, inbox: Inbox, log: Callable[[str], None]
    ) -> None:
        self.host, self.settings, self.inbox, self.log = host, settings, inbox, log
        self.last = host.store.get(_last_read(inbox))
        self.backlog = backlog(host, inbox)

    def work(self) -> None:
        new = self._list()
        unread = self.backlog.unread
        # A message can cut the connection each time. So those that keep failing come last, and
        # take turns, while the others keep their order.
        stubborn = [uid for uid in unread if unread[uid].repeated]
        for uid in sorted({*new, *unread} - {*stubborn}):
            self._read(uid)
        if self.last is None:  # only now, as a search from there on would list old mail too
            self.last = self.inbox.last
        self._file()
        self._save()
        for uid in sorted(stubborn, key=lambda uid: unread[uid].tries):
            try:
                self._read(uid)
            except MailTrouble:
                break

    def _list(self) -> list[int]:
        """Gives the new mail, and forgets what someone has removed."""
        if self.last is None:
            return self.inbox.after(0, self._earliest())
        known = [*self.backlog.unread, *self.backlog.unfiled]
        listed = set(self.inbox.after(min(known) - 1 if known else self.last))
        self.backlog.unread = {n: why for n, why in self.backlog.unread.items() if n in listed}
        self.backlog.unfiled = [n for n in self.backlog.unfiled if n in listed]
        return [uid for uid in listed if uid > self.last]

    def _earliest(self) -> date:
        """In a mailbox that is new to pbem, nothing older than this can be waiting for it."""
        times = [datetime.fromisoformat(g.since) for g in self.host.games() if not g.result]
        worked = self.host.store.get(slots.HEARTBEAT) or self.host.clock()
        return (min([worked, *times]) - WAIT_FOR_UNREAD).date()

    def _read(self, uid: int) -> None:
        try:
            outcome = handle(self.host, self.settings, self.inbox.fetch(uid, LARGEST + 1))
        except Unavailable:
            raise
        except Refused as error:
            self._leave(uid, error)
            if isinstance(error, MailTrouble) and not isinstance(error, Declined):
                raise
            return
        self.backlog.unread.pop(uid, None)
        if outcome != IGNORED:
            self.log(f"message {uid}: {outcome}")
            self.backlog.unfiled.append(uid)
        self._save(uid)

    def _leave(self, uid: int, error: Refused) -> None:
        host, unread = self.host, self.backlog.unread
        failure = unread[uid] = Failure.after(unread.get(uid), host.clock(), error)
        self._save(uid)
        if failure.tries == 1:
            self.log(f"message {uid} waits for the next round: {error}")
        if failure.lasting(host.clock()) and uid == min(unread):
            text = say(host, "unread", len(unread), failure, WAIT_FOR_UNREAD.days)
            mark = f"unread {self.inbox.identity} {uid}"
            once(host, mark, [to_host("a message cannot be read", text)])

    def _file(self) -> None:
        """The newest go first, so that one which cannot be moved keeps no later one back."""
        unfiled = self.backlog.unfiled
        try:
            while unfiled:
                self.inbox.put_away(unfiled[-1])
                unfiled.pop()
        except Declined as error:
            alert(self.host, "handled mail stays in the inbox", say(self.host, "unfiled", error))

    def _save(self, read: int = 0) -> None:
        entries = [_backlog(self.inbox).holding(self.backlog)]
        if self.last is not None:
            self.last = max(self.last, read)
            entries.append(_last_read(self.inbox).holding(self.last))
        self.host.store.commit(Writes(entries=entries))
