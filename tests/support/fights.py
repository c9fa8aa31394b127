"""Two ordinary warbands, with profiles and weapons."""

from rules.warband import CreateWarband, Kind, Recruit

MAN = "4 3 3 3 3 1 3 1 7"
VETERAN = "4 4 4 3 3 1 4 1 8"


def _hero(name, profile, equipment):
    return Recruit(name=name, kind=Kind.HERO, profile=profile, equipment=equipment)


def _group(name, count, equipment):
    return Recruit(name=name, kind=Kind.HENCHMEN, count=count, profile=MAN, equipment=equipment)


def reavers():
    """Nine models. The warriors' ids are 1 to 5."""
    yield CreateWarband(name="Reavers")
    yield _hero("Gunther", VETERAN, "Mace, Dagger")
    yield _hero("Hans", MAN, "Flail, Pistol")
    yield _hero("Odo", MAN, "Sword, Dagger")
    yield _group("Marksmen", 3, "Crossbow, Dagger")
    yield _group("Warriors", 3, "Axe, Dagger")


def choir():
    """Eight models, who test for rout from two. The warriors' ids are 1 to 5."""
    yield CreateWarband(name="Choir")
    yield _hero("Magister", VETERAN, "Sword, Dagger")
    yield _hero("Ulf", MAN, "Sword, Buckler, Light Armour")
    yield _hero("Pike", MAN, "Spear, Shield, Light Armour")
    yield _group("Brethren", 3, "Bow, Club")
    yield _group("Thralls", 2, "Club")
