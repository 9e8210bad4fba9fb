"""Measurements of the finished product: its promises on real frames, and its speed."""
