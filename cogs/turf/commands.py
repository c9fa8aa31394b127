from discord import Attachment, Interaction, Member, User

from cogs.kit import ORDERS, Cog, Option, Root
from cogs.kit.uploads import read_upload
from rules.turf import (
    AddStreet,
    EditStreet,
    EndDeclarations,
    Move,
    Place,
    Regroup,
    Reinforce,
    RemoveStreet,
    Retreat,
    RollArrival,
    SetOwner,
    SetUp,
    ShowMap,
    ShowParties,
    Station,
    read_map,
)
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
        read = await read_upload(file, read_map) if file else None
        await self.run(interaction, SetUp(file=read, streets=streets, replace=replace))

    @TURF.command(
        "place",
        "GM: give a warband its starting street",
        street=Option("Which street", vacant_streets),
    )
    async def place(self, interaction: Interaction, warband: str, street: str) -> None:
        await self.run(interaction, Place(warband=warband, street=street))

    @TURF.command("map", "The city as it stands", share="Show it to the whole channel")
    async def map(self, interaction: Interaction, share: bool = False) -> None:
        await self.run(interaction, ShowMap(share=share))

    @TURF.command(
        "party",
        "See your parties, or in secret split, merge or swap within a street",
        warriors=Option("Who changes party; several are separated by commas", warrior_names),
        join=Option("The party that they join; without it they form a new one", party_names),
        merge=Option("A whole party that is to join another", party_names),
    )
    async def party(
        self,
        interaction: Interaction,
        warriors: str | None = None,
        join: str | None = None,
        merge: str | None = None,
        player: Member | None = None,
    ) -> None:
        regroup = Regroup(warriors=[warriors] if warriors else [], join=join, merge=merge)
        await self.run(interaction, regroup if warriors or join or merge else ShowParties(), player)

    @ORDERS.command(
        "move",
        "Send a party into an adjacent street; its own street cancels the move",
        to=Option("Which street", destinations, given=("party",)),
        party=PARTY,
    )
    async def move(
        self,
        interaction: Interaction,
        to: str,
        party: str | None = None,
        campaign: str | None = None,
        player: User | None = None,
    ) -> None:
        await self.run(interaction, Move(to=to, party=party), player, campaign)

    @TURF.command(
        "reinforce",
        "Send a free party to a brawl in the next street, or stay out",
        street=BRAWL,
        party=PARTY,
        everyone="Send every party that is near enough",
        stay_out="Send nobody, or nobody else; an owner who sends nobody gives the street up",
    )
    async def reinforce(
        self,
        interaction: Interaction,
        street: str | None = None,
        party: str | None = None,
        everyone: bool = False,
        stay_out: bool = False,
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = Reinforce(
            street=street, party=party, everyone=everyone, stay_out=stay_out, dice=dice
        )
        await self.run(interaction, command, player)

    @TURF.command(
        "declared",
        "GM: end the declaring of reinforcements; whoever has not answered stays out",
        street=Option("Only for the brawl in this street", brawl_streets),
    )
    async def declared(self, interaction: Interaction, street: str | None = None) -> None:
        await self.run(interaction, EndDeclarations(street=street))

    @TURF.command(
        "arrive",
        "From your second turn of a brawl: each party on its way arrives on 4+",
        street=BRAWL,
    )
    async def arrive(
        self,
        interaction: Interaction,
        street: str | None = None,
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, RollArrival(street=street, dice=dice), player)

    @TURF.command(
        "retreat",
        "Fall back after a brawl",
        to=Option("Which street", retreat_streets),
        party=Option("Only the party with this warrior in it", warrior_names),
    )
    async def retreat(
        self,
        interaction: Interaction,
        to: str | None = None,
        party: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Retreat(to=to, party=party), player)

    @TURF.command(
        "station",
        "Choose where a recruit, or a party back from hiding, appears",
        warrior=Option("The recruit, or the Hero at the party's head", warrior_names),
        street=Option("Which street", station_streets, given=("warrior",)),
    )
    async def station(
        self, interaction: Interaction, warrior: str, street: str, player: Member | None = None
    ) -> None:
        await self.run(interaction, Station(warrior=warrior, street=street), player)

    @TURF.command(
        "street",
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
    )
    async def street(
        self,
        interaction: Interaction,
        street: str,
        name: str | None = None,
        link: str | None = None,
        unlink: str | None = None,
        gold: int | None = None,
        wyrdstone: int | None = None,
        dice: int | None = None,
        note: str | None = None,
        x: int | None = None,
        y: int | None = None,
    ) -> None:
        command = EditStreet(
            street=street,
            name=name,
            link=link,
            unlink=unlink,
            gold=gold,
            wyrdstone=wyrdstone,
            dice=dice,
            note=note,
            x=x,
            y=y,
        )
        await self.run(interaction, command)

    @TURF.command(
        "add",
        "GM: add a street",
        name="What it is called",
        adjacent=Option("The streets next to it, separated by commas", street_names),
    )
    async def add(self, interaction: Interaction, name: str, adjacent: str) -> None:
        await self.run(interaction, AddStreet(name=name, adjacent=adjacent))

    @TURF.command("remove", "GM: take an empty street off the map", street=STREET)
    async def remove(self, interaction: Interaction, street: str) -> None:
        await self.run(interaction, RemoveStreet(street=street))

    @TURF.command(
        "owner",
        "GM: correct who holds a street",
        street=STREET,
        warband=Option("Its new owner; nobody unless given", warband_names),
    )
    async def owner(
        self, interaction: Interaction, street: str, warband: str | None = None
    ) -> None:
        await self.run(interaction, SetOwner(street=street, warband=warband))
