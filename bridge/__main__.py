"""`python -m layoutsmith.bridge` is the `layoutsmith` command."""

from layoutsmith.bridge.cli import main

main()
