"""The sizes beyond which the bot refuses."""

MIB = 1024 * 1024

CAMPAIGNS = 25  # a server
WARBANDS = 32  # a campaign
NPCS = 16  # the GM's warbands, besides those
WARBANDS_EVER = 1000  # a campaign, with the retired ones
PEOPLE = 10_000  # whom a campaign has known
BATTLES = 100  # of a warband, unfinished
SEQUENCES = 200  # post-battle sequences of a warband, unfinished
CORRECTED_ITEMS = 5000  # a warband
UNDELIVERED = 1000  # posts of a campaign that are kept for a GM
MODELS = 60  # a warband
STREETS = 200
NAME = 60  # characters
TEXT = 1000  # characters of a note or a reason
AMOUNT = 1_000_000  # gold, experience and the like, in one command
DICE = 200  # a roll
FILE = 2 * MIB  # a roster or a map
FILE_UNPACKED = 20 * MIB
CAMPAIGN_FILE = 10 * MIB
CAMPAIGN_FILE_UNPACKED = 100 * MIB
NESTING = 64
FAULTS = 1000  # of one value that are described; more would take too much memory
