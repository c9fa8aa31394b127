"""The games and the engine that runs them. Nothing in here knows Discord or SQL."""
