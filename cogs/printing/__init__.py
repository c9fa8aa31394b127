"""`/warband print`."""

import re
from functools import partial

from discord.ext.commands import Bot

from cogs.kit import WARBAND, Attachment, Button, Card, Cog, Option, Tone, card
from cogs.printing.pdf import to_pdf
from cogs.printing.simulator import to_simulator
from rules.printing import Paper, PrintRoster, RosterSheet
from rules.warband import warband_names


class PrintingCog(Cog):
    print = WARBAND.runs(
        PrintRoster,
        "A roster sheet to print, and its models as text for Tabletop Simulator",
        warband=Option("Yours, unless you name another", warband_names),
        paper="A4, unless you choose Letter",
        gold="False leaves your treasury off, for a copy that others will see",
    )


@card
def roster_sheet(sheet: RosterSheet) -> Card:
    stem = "-".join(re.findall("[a-z0-9]+", sheet.name.lower())) or "roster"
    again = partial(PrintRoster, id=sheet.warband)
    other = Paper.LETTER if sheet.paper is Paper.A4 else Paper.A4
    lines = ["The text file has each model's name and description for Tabletop Simulator."]
    controls = [Button(f"On {other} paper", again(paper=other, gold=sheet.is_private))]
    if sheet.is_private:
        lines.append("🔒 This sheet shows your treasury.")
        controls.insert(0, Button("Without gold", again(paper=sheet.paper, gold=False)))
    return Card(
        sheet.name,
        f"A roster sheet for {sheet.paper} paper.",
        lines,
        controls,
        tone=Tone.SECRET if sheet.is_private else Tone.PLAIN,
        attachments=[
            Attachment(f"{stem}.pdf", partial(to_pdf, sheet)),
            Attachment(f"{stem}-models.txt", partial(to_simulator, sheet)),
        ],
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(PrintingCog(bot))
