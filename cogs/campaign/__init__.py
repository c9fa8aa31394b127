"""`/campaign`, and the parts of `/gm` that set a campaign up and correct it."""

from discord.ext.commands import Bot

from cogs.campaign.commands import CampaignCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(CampaignCog(bot))
