"""Discord's side: commands in, cards out. Each package with a `setup` is loaded as a cog."""
