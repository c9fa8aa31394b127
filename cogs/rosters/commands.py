from functools import partial

from discord import Attachment, Interaction, Member

from cogs.kit import WARBAND, Cog
from cogs.kit.desk import Desk
from cogs.kit.uploads import read_upload
from cogs.kit.whereabouts import actor_of, find_campaign
from cogs.rosters.cards import not_a_roster
from rules.catalogue import lists_of
from rules.files import NoHeader
from rules.rosters import AskForLines, ExportRoster, PreviewImport, read_roster


class RostersCog(Cog):
    @WARBAND.command(
        "import",
        "Found or update your warband from a file; you see a preview first",
        file="A table (CSV, xlsx, ods), or a roster from Toolheim, BattleScribe or New Recruit",
        name="The warband's name, instead of the one in the file",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: Attachment,
        name: str | None = None,
        player: Member | None = None,
    ) -> None:
        await preview_file(self.desk, interaction, file, name, player)

    paste = WARBAND.runs(
        AskForLines, "Found or update your warband from lines that you type or paste"
    )
    export = WARBAND.runs(
        ExportRoster, "Your roster and treasury as a table that can be imported again"
    )


async def preview_file(
    desk: Desk,
    interaction: Interaction,
    file: Attachment,
    name: str | None,
    player: Member | None = None,
    npc: bool = False,
) -> None:
    campaign = await find_campaign(desk.engine.store, interaction, None)
    lists = await desk.engine.read(campaign, actor_of(interaction), lists_of)
    try:
        sheet = await read_upload(file, partial(read_roster, lists=lists))
    except NoHeader as refusal:
        await desk.show(interaction, not_a_roster(refusal))
    else:
        await desk.run(interaction, PreviewImport(sheet=sheet, name=name, npc=npc), player)
