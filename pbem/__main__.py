"""`python -m pbem` runs the command."""

from pbem.cli import main

main()
