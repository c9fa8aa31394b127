from discord import Interaction

from cogs.kit import GM, Cog
from cogs.kit.text import Voice
from cogs.kit.whereabouts import actor_of, find_campaign
from cogs.undelivered import cards
from rules.core import Draft


class UndeliveredCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.desk.routes |= {cards.SEND_AGAIN: self._send_again, cards.DISCARD: self._discard}

    @GM.command("undelivered", "Public messages that the bot could not post, and why")
    async def undelivered(self, interaction: Interaction) -> None:
        campaign = await find_campaign(self.desk.engine.store, interaction, None)
        voice = await self._as_gm(interaction, campaign)
        card = cards.listing(await self.desk.outbox.undelivered(campaign), campaign)
        await self.desk.show(interaction, card, voice=voice)

    async def _send_again(self, interaction: Interaction, campaign: str) -> None:
        await self._as_gm(interaction, int(campaign))
        count = await self.desk.outbox.send_again(int(campaign))
        await self.desk.show(interaction, cards.sent_again(count))

    async def _discard(self, interaction: Interaction, campaign: str) -> None:
        await self._as_gm(interaction, int(campaign))
        count = await self.desk.outbox.discard(int(campaign))
        await self.desk.show(interaction, cards.discarded(count))

    async def _as_gm(self, interaction: Interaction, campaign: int) -> Voice:
        def admit(draft: Draft) -> Voice:
            draft.require_gm("deal with undelivered messages")
            return Voice(draft.people, draft.charter.house_rules.campaign.currency)

        return await self.desk.engine.read(campaign, actor_of(interaction), admit)
