"""The `pbem` process."""

import atexit
import gc


def run() -> None:
    # A command is mostly imports and a log, which leave nothing to collect, even on the way out.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from pbem.cli import main

    main()


if __name__ == "__main__":
    run()
