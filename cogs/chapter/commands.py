from discord import Interaction

from cogs.kit import CAMPAIGN, GM, Cog, Option, Root
from rules import chapter
from rules.chapter.offering import continuing, playable
from rules.warband import warband_names

CHAPTER = Root(
    "chapter", "The campaign's turn: orders, the reveal, battles, the close", player=False
)
NOTE = "Your own words, at the head of the chronicle"


class ChapterCog(Cog):
    status = CHAPTER.runs(
        chapter.ShowChapter, "The deadline, who is ready, and the chapter's games"
    )
    deadline = CHAPTER.runs(
        chapter.SetDeadline,
        "GM: set when the orders close and are revealed",
        when="Such as friday 20:00, in 3 days, 2027-01-15 19:00 or 15.1.2027; off for none",
    )
    rhythm = CHAPTER.runs(
        chapter.SetRhythm,
        "GM: carry a weekly deadline and the scenarios on offer into every chapter",
        when="Such as friday 20:00; off to stop",
    )
    offer = CHAPTER.runs(
        chapter.OfferScenarios,
        "GM: set the scenarios that players rank",
        scenarios=Option(
            "Names with commas between them, your own too; none for no pairings",
            continuing(playable),
            given=("scenarios",),
        ),
    )
    reveal = CHAPTER.runs(chapter.Reveal, "GM: open all sealed orders now")
    pair = CHAPTER.runs(
        chapter.Pair,
        "GM: change a pairing; the opponents left behind play each other",
        warband=Option("Which warband", warband_names, field="warbands"),
        opponent=Option("Whom they play", warband_names, field="warbands", required=True),
        third=Option("For a three-sided game", warband_names, field="warbands"),
        scenario=Option("The one they rank best together, unless given", playable),
    )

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
        command = chapter.Preview(note=note) if preview else chapter.Close(note=note, force=force)
        await self.run(interaction, command)

    standings = CAMPAIGN.runs(
        chapter.ShowStandings, "Who leads, and each warband's rating by chapter"
    )
    peek = GM.runs(
        chapter.Peek,
        "See sealed orders and treasuries; the channel is told that you looked",
        warband=Option("Only this one", warband_names),
    )
    end = GM.runs(chapter.EndCampaign, "End the campaign now and name its winner", note=NOTE)
