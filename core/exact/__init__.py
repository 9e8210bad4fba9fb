"""The exact pass: it makes the promises hold on what the typesetter set."""
