"""Everything between an editor and the core: protocol, daemon, client and command line."""
