"""Reading a frame: what moves together, what it is, and what stays."""
