"""`/privacy`. It spans campaigns, so its buttons are routes rather than commands."""

from collections.abc import Iterator
from contextlib import suppress

from discord import Interaction

from cogs.kit import Button, Card, Cog, Root, Tone, bold, code
from rules.archive.privacy import Footprint, footprint
from rules.core import Refusal, counted, listed
from rules.core.actor import Actor

PRIVACY = Root("privacy", "What the bot stores about you, and erasing it", dm=True)


class PrivacyCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.desk.routes["privacy"] = self._press

    @PRIVACY.alone()
    async def privacy(self, interaction: Interaction) -> None:
        await self._press(interaction, "show")

    async def _press(self, interaction: Interaction, step: str) -> None:
        engine, user = self.desk.engine, interaction.user.id
        campaigns = [listing.id for listing in await engine.store.campaigns_of(user)]
        if not campaigns:
            shown = Card("Your data", "The bot stores nothing about you.", in_place=True)
        elif step == "erase":
            for campaign in campaigns:
                await engine.erase(campaign, user)
            shown = _erased(len(campaigns))
        elif step == "ask":
            shown = _question(len(campaigns))
        else:
            footprints = []
            for campaign in campaigns:
                with suppress(Refusal):  # deleted just now
                    footprints.append(await engine.read(campaign, Actor(user), footprint))
            shown = self._stored(user, footprints)
        await self.desk.show(interaction, shown)

    def _stored(self, user: int, footprints: list[Footprint]) -> Card:
        return Card(
            "Your data",
            f"Your Discord id, {code(str(user))}, in {counted(len(footprints), 'campaign')}.",
            [
                *(line for each in footprints for line in self._lines(each)),
                "",
                "Each campaign's log holds what you did and typed there, under your player number. "
                "Your Discord name, picture and messages are not stored, "
                "except the stories and pictures that you add to a chronicle.",
            ],
            [Button("Erase me…", "privacy|ask", danger=True)],
            in_place=True,
        )

    def _lines(self, held: Footprint) -> Iterator[str]:
        server = self.bot.get_guild(held.server)
        yield ""
        yield f"{bold(held.campaign)} on {server.name if server else 'a server that the bot left'}"
        creator = ", its creator" * held.is_creator
        yield f"Player {held.player}{creator} · DMs {'on' if held.dms else 'off'}"
        if held.zone:
            yield f"Time zone {held.zone}"
        if held.warbands:
            yield f"Roster, treasury and orders of {listed(held.warbands)}"


def _question(campaigns: int) -> Card:
    return Card(
        f"Erase you from {counted(campaigns, 'campaign')}?",
        "The bot forgets your Discord id everywhere. This cannot be undone.",
        [
            "Your warbands and games stay, as those of “a former player”, and you can no longer "
            "play them unless a GM hands them back.",
            "Your stories and their pictures are deleted.",
            "Names and notes that you typed stay too, so change any that point to you first.",
        ],
        [Button("Erase me", "privacy|erase", danger=True), Button("Keep it", "privacy|show")],
        tone=Tone.BAD,
        in_place=True,
    )


def _erased(campaigns: int) -> Card:
    return Card(
        "Erased",
        f"Your Discord id is gone from {counted(campaigns, 'campaign')}, with your stories.",
        ["Messages already on Discord stay, as do earlier exports and backups."],
        tone=Tone.GOOD,
        in_place=True,
    )
