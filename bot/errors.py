class CannotStart(Exception):
    """What is wrong and how to put it right, for the host's terminal."""
