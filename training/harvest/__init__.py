"""Rendering HTML in Chromium, to learn from its layouts, styles and pixels (CoLay section 3.1)."""
