"""The `pbem` process."""

import gc
import os
import sys


def run() -> None:
    # A command is mostly imports and a log, which leave nothing to collect.
    gc.set_threshold(200_000)
    from pbem.cli import main

    try:
        main()
    except SystemExit as end:
        # The command has closed its files and its database, and freeing the rest is slow.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(int(end.code or 0))


if __name__ == "__main__":
    run()
