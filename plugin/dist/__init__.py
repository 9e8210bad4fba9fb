"""The built plugin and playground."""
