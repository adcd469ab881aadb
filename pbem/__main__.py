"""The `pbem` process."""

import atexit
import gc

from pbem.cli import main


def run() -> None:
    # A command is mostly imports and a log, in which the collector would find nothing to free.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    main()


if __name__ == "__main__":
    run()
