from discord import Attachment, Interaction

from cogs.kit import ORDERS, Cog, Option, Root
from cogs.kit.uploads import read_upload
from rules import turf
from rules.turf.brawls import brawl_streets
from rules.turf.city import street_names
from rules.turf.founding import vacant_streets
from rules.turf.orders import destinations, party_names
from rules.turf.recruits import station_streets
from rules.turf.retreats import retreat_streets
from rules.warband import warband_names, warrior_names

TURF = Root("turf", "The map campaign: streets, parties and brawls")
STREET = Option("Which street", street_names)
BRAWL = Option("The brawl's street, if it could be several", brawl_streets)
PARTY = Option("Which party, by its Hero or anyone in it", party_names)


class TurfCog(Cog):
    @TURF.command(
        "setup",
        "GM: generate a city, or bring your own map",
        file="A table with the columns street and adjacent, or lines of Street: Neighbour, ...",
        streets="How many to generate; six a warband unless given",
        replace="Start again although warbands are on the present map",
    )
    async def setup(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        streets: int | None = None,
        replace: bool = False,
    ) -> None:
        read = await read_upload(file, turf.read_map) if file else None
        await self.run(interaction, turf.SetUp(file=read, streets=streets, replace=replace))

    place = TURF.runs(
        turf.Place,
        "GM: give a warband its starting street",
        warband=True,
        street=Option("Which street", vacant_streets),
        player=False,
    )
    map = TURF.runs(
        turf.ShowMap, "The city as it stands", share="Show it to the whole channel", player=False
    )
    party = TURF.runs(
        turf.Regroup,
        "See your parties, or in secret split, merge or swap within a street",
        warriors=Option("Who changes party; several are separated by commas", warrior_names),
        join=Option("The party that they join; without it they form a new one", party_names),
        merge=Option("A whole party that is to join another", party_names),
        if_blank=turf.ShowParties,
    )
    move = ORDERS.runs(
        turf.Move,
        "Send a party into an adjacent street; its own street cancels the move",
        to=Option("Which street", destinations, given=("party",), required=True),
        party=PARTY,
    )
    reinforce = TURF.runs(
        turf.Reinforce,
        "Send a free party to a brawl in the next street, or stay out",
        street=BRAWL,
        party=PARTY,
        everyone="Send every party that is near enough",
        stay_out="Send nobody, or nobody else; an owner who sends nobody gives the street up",
    )
    declared = TURF.runs(
        turf.EndDeclarations,
        "GM: end the declaring of reinforcements; whoever has not answered stays out",
        street=Option("Only for the brawl in this street", brawl_streets),
        player=False,
    )
    arrive = TURF.runs(
        turf.RollArrival,
        "From your second turn of a brawl: each party on its way arrives on 4+",
        street=BRAWL,
    )
    retreat = TURF.runs(
        turf.Retreat,
        "Fall back after a brawl",
        to=Option("Which street", retreat_streets),
        party=Option("Only the party with this warrior in it", warrior_names),
    )
    station = TURF.runs(
        turf.Station,
        "Choose where a recruit, or a party back from hiding, appears",
        warrior=Option("The recruit, or the Hero at the party's head", warrior_names),
        street=Option("Which street", station_streets, given=("warrior",)),
    )
    street = TURF.runs(
        turf.EditStreet,
        "GM: rename a street, change its links, or make it a special location",
        street=STREET,
        name="A new name",
        link=Option("Streets that it is to lead to, separated by commas", street_names),
        unlink=Option("Streets that it is no longer to lead to", street_names),
        gold="What it pays its owner each chapter",
        wyrdstone="Shards for its owner each chapter",
        dice="Extra loot dice for its owner each chapter",
        note="Anything else about it; - removes the note",
        x="Its column in the picture, counted east from 0",
        y="Its row in the picture, counted south from 0",
        player=False,
    )
    add = TURF.runs(
        turf.AddStreet,
        "GM: add a street",
        name="What it is called",
        adjacent=Option("The streets next to it, separated by commas", street_names),
        player=False,
    )
    remove = TURF.runs(
        turf.RemoveStreet, "GM: take an empty street off the map", street=STREET, player=False
    )
    owner = TURF.runs(
        turf.SetOwner,
        "GM: correct who holds a street",
        street=STREET,
        warband=Option("Its new owner; nobody unless given", warband_names),
        player=False,
    )
