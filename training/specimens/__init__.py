"""Model-written pages with real words, from which Arrange learns what goes with what."""
