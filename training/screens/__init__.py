"""What Generate learns from: screens cut from the corpus, read as trees, and described in words."""
