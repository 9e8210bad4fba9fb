"""The learned decoder that turns a rough draft into exact boxes."""
