"""The album: layouts whose elements have pictures."""
