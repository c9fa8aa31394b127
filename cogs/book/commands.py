from discord import Attachment, Interaction

from cogs.kit import CAMPAIGN, GM, Cog, Option
from cogs.kit.uploads import read_upload
from cogs.warband.trading import TREASURY
from rules.book import BookIncome, DownloadBook, PreviewBook, PreviewTable, RollTable, ShowTables
from rules.book.booking import stock_names
from rules.book.editing import Remove, SetCounter, own_scenario_names, own_table_names
from rules.book.workbook import ROOM, read_table_file
from rules.effects import rulebook_tables
from rules.effects.own import When
from rules.effects.rulebook import table_names
from rules.warband import warrior_names
from rules.warband.counters import counter_names


class BookCog(Cog):
    @GM.command(
        "book",
        "Get the campaign's workbook, or upload it changed; you see a preview first",
        file="The workbook (xlsx, ods), or one of its sheets as CSV",
        example="Get a small example pack, instead of this campaign's workbook",
    )
    async def workbook(
        self, interaction: Interaction, file: Attachment | None = None, example: bool = False
    ) -> None:
        if file is None:
            await self.run(interaction, DownloadBook(example=example))
        else:
            data = await read_upload(file, bytes, ROOM.characters)
            await self.run(interaction, PreviewBook(file=data))

    @GM.command(
        "table",
        "Add or change a table from a spreadsheet; you see a preview first",
        file="CSV, xlsx or ods, with the columns roll, result, text and effects",
        name=Option("What it is called", own_table_names),
        replaces=Option(
            "The bot's table that it is rolled instead of", lambda _: rulebook_tables()
        ),
        when="When the bot rolls it for every warband",
        dice="Such as D6, 2D6 or D66; told from its rolls unless given",
    )
    async def table(
        self,
        interaction: Interaction,
        file: Attachment,
        name: str,
        replaces: str | None = None,
        when: When | None = None,
        dice: str | None = None,
    ) -> None:
        read = await read_upload(file, read_table_file)
        command = PreviewTable(file=read, name=name, replaces=replaces, when=when, dice=dice)
        await self.run(interaction, command)

    counter = GM.runs(
        SetCounter,
        "Add a stock of your own, such as Renown, or change one",
        name=Option("What it is called", counter_names),
        points="Victory points for each one held",
        secret="Whether it is as secret as gold",
    )
    remove = GM.runs(
        Remove,
        "Take a table, a counter or a scenario out of the book",
        table=Option("Which table", own_table_names),
        counter=Option("Which counter", counter_names),
        scenario=Option("Which scenario", own_scenario_names),
    )
    roll = CAMPAIGN.runs(
        RollTable,
        "Roll on a table, and apply the result to your warband",
        table=Option("Which table", table_names),
        warrior=Option("Whom the result befalls", warrior_names),
        dice=True,
        player=True,
    )
    tables = CAMPAIGN.runs(
        ShowTables,
        "The campaign's tables and counters",
        table=Option("Show this table's rows", table_names),
    )
    book = TREASURY.runs(
        BookIncome,
        "Enter a gain or a loss, in the open",
        what=Option("Gold, wyrdstone or a counter", stock_names),
        amount="How much; a negative number is a loss",
        reason="Why, for everyone to read",
    )
