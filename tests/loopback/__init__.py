"""A stand-in for Discord on loopback, and real processes pointed at it.

SimCord runs one action at a time inside the test. This is for what it cannot show: races, load,
signals and `kill -9`. The fault tests, the benchmarks and the install check share it.
"""
