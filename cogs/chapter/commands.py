from discord import Interaction

from cogs.kit import CAMPAIGN, GM, Cog, Option, Root
from rules.chapter import (
    Close,
    EndCampaign,
    OfferScenarios,
    Pair,
    Peek,
    Preview,
    Reveal,
    SetDeadline,
    SetRhythm,
    ShowChapter,
    ShowStandings,
)
from rules.chapter.offering import continuing, playable
from rules.warband import warband_names

CHAPTER = Root("chapter", "The campaign's turn: orders, the reveal, battles, the close")
NOTE = "Your own words, at the head of the chronicle"


class ChapterCog(Cog):
    @CHAPTER.command("status", "The deadline, who is ready, and the chapter's games")
    async def status(self, interaction: Interaction) -> None:
        await self.run(interaction, ShowChapter())

    @CHAPTER.command(
        "deadline",
        "GM: set when the orders close and are revealed",
        when="Such as friday 20:00, in 3 days, 2027-01-15 19:00 or 15.1.2027; off for none",
    )
    async def deadline(self, interaction: Interaction, when: str) -> None:
        await self.run(interaction, SetDeadline(when=when))

    @CHAPTER.command(
        "rhythm",
        "GM: carry a weekly deadline and the scenarios on offer into every chapter",
        when="Such as friday 20:00; off to stop",
    )
    async def rhythm(self, interaction: Interaction, when: str) -> None:
        await self.run(interaction, SetRhythm(when=when))

    @CHAPTER.command(
        "offer",
        "GM: set the scenarios that players rank",
        scenarios=Option(
            "Names with commas between them, your own too; none for no pairings",
            continuing(playable),
            given=("scenarios",),
        ),
    )
    async def offer(self, interaction: Interaction, scenarios: str) -> None:
        await self.run(interaction, OfferScenarios(scenarios=scenarios))

    @CHAPTER.command("reveal", "GM: open all sealed orders now")
    async def reveal(self, interaction: Interaction) -> None:
        await self.run(interaction, Reveal())

    @CHAPTER.command(
        "pair",
        "GM: change a pairing; the opponents left behind play each other",
        opponent=Option("Whom they play", warband_names),
        third=Option("For a three-sided game", warband_names),
        scenario=Option("The one they rank best together, unless given", playable),
    )
    async def pair(
        self,
        interaction: Interaction,
        warband: str,
        opponent: str,
        third: str | None = None,
        scenario: str | None = None,
    ) -> None:
        names = [warband, opponent, third] if third else [warband, opponent]
        await self.run(interaction, Pair(warbands=names, scenario=scenario))

    @CHAPTER.command(
        "close",
        "GM: post the chronicle and open the next chapter",
        note=NOTE,
        force="Carry unfinished games over",
        preview="Only show it to you; nothing is rolled or changed",
    )
    async def close(
        self, interaction: Interaction, note: str = "", force: bool = False, preview: bool = False
    ) -> None:
        command = Preview(note=note) if preview else Close(note=note, force=force)
        await self.run(interaction, command)

    @CAMPAIGN.command("standings", "Who leads, and each warband's rating by chapter")
    async def standings(self, interaction: Interaction) -> None:
        await self.run(interaction, ShowStandings())

    @GM.command(
        "peek",
        "See sealed orders and treasuries; the channel is told that you looked",
        warband=Option("Only this one", warband_names),
    )
    async def peek(self, interaction: Interaction, warband: str | None = None) -> None:
        await self.run(interaction, Peek(warband=warband))

    @GM.command("end", "End the campaign now and name its winner", note=NOTE)
    async def end(self, interaction: Interaction, note: str = "") -> None:
        await self.run(interaction, EndCampaign(note=note))
