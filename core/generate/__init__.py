"""Generate: new, styled layers around what a frame already holds."""
