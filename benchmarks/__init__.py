"""Speed and memory, measured on the real process. `make bench` runs it all."""
