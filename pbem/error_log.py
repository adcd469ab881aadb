"""Unexpected errors keep their traceback, in a file in the home."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE = "errors.log"
LARGEST = 1_000_000  # bytes, after which the file becomes `errors.log.1`

LOG = logging.getLogger("pbem")
LOG.addHandler(logging.NullHandler())
WARNINGS = LOG.getChild("warnings")  # which a command also prints


def keep_in(home: Path) -> None:
    """Write to that home from now on. The file is made when there is first something to say."""
    for old in [each for each in LOG.handlers if isinstance(each, RotatingFileHandler)]:
        LOG.removeHandler(old)
        old.close()
    handler = RotatingFileHandler(home / FILE, "a", LARGEST, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    LOG.addHandler(handler)
