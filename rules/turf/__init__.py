"""Turf War: parties move through a city in secret, brawl for its streets and loot them."""

from rules.turf.brawls import EndDeclarations, Reinforce, RollArrival
from rules.turf.city import Street
from rules.turf.editing import AddStreet, EditStreet, RemoveStreet, SetOwner
from rules.turf.family import FAMILY
from rules.turf.founding import Place, PlaceRest, SetUp
from rules.turf.mapfile import read_map, write_map
from rules.turf.orders import Move, Regroup
from rules.turf.recruits import Station
from rules.turf.retreats import Retreat
from rules.turf.views import Holder, MapView, ShowMap, ShowStreets
from rules.turf.worksheet import ShowParties

__all__ = [
    "FAMILY", "AddStreet", "EditStreet", "EndDeclarations", "Holder", "MapView", "Move", "Place",
    "PlaceRest", "Regroup", "Reinforce", "RemoveStreet", "Retreat", "RollArrival", "SetOwner",
    "SetUp", "ShowMap", "ShowParties", "ShowStreets", "Station", "Street", "read_map", "write_map",
]  # fmt: skip
