"""Lets a launcher start training in several processes: `torchrun -m layoutsmith.training fit ...`."""

from layoutsmith.training.cli import main

main()
