"""Runs pbem and dies without warning: `victim.py io|time|disk AMOUNT ARGUMENTS...`.

`io` dies just after the nth commit or write, `time` after that many milliseconds of work, and
with `disk` no file can grow past that many bytes.
"""

import itertools
import os
import sys
import threading

from pbem.cli import main

KILLED = 137
WRITES = {"commit", "write", "sendall", "fsync", "replace"}

if __name__ == "__main__":
    how, amount, *arguments = sys.argv[1:]
    import pbem.mail.replies.dispatch  # noqa: F401  (a death during the imports would prove nothing)

    if how == "io":
        count = itertools.count(1)

        def watch(frame, event, function):
            if event == "c_return" and function.__name__ in WRITES and next(count) == int(amount):
                os._exit(KILLED)

        sys.setprofile(watch)
    elif how == "time":
        timer = threading.Timer(int(amount) / 1000, os._exit, [KILLED])
        timer.daemon = True
        timer.start()
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(amount), int(amount)))
    main(arguments)
