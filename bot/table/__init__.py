"""The local table: the real bot in SimCord's browser preview, with a throw-away database."""
