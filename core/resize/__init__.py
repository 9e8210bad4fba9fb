"""Resize: a frame laid out anew at another size, as a new frame."""
