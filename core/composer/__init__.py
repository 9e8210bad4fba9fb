"""The typesetter of Generate: it sets a draft as nested rows and columns."""
