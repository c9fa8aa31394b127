from discord import Interaction, Role, TextChannel

from cogs.kit import CAMPAIGN, GM, Cog, Option
from cogs.kit.whereabouts import home_channel, lacking
from rules.campaign import (
    Adjust,
    CreateCampaign,
    SetRule,
    SetUp,
    ShowLog,
    ShowRules,
    ShowStatus,
    Stock,
)
from rules.campaign.founding import timezones
from rules.campaign.house import rule_names, rule_values


class CampaignCog(Cog):
    @CAMPAIGN.command("create", "Start a campaign in this channel", name="What it is called")
    async def create(self, interaction: Interaction, name: str) -> None:
        missing = lacking(interaction.app_permissions)
        command = CreateCampaign(name=name, channel=home_channel(interaction), lacking=missing)
        await self.desk.found(interaction, command)

    @CAMPAIGN.command("status", "What you still have to do, and who the campaign is waiting for")
    async def status(self, interaction: Interaction) -> None:
        await self.run(interaction, ShowStatus())

    @CAMPAIGN.command("rules", "The house rules in force")
    async def rules(self, interaction: Interaction) -> None:
        await self.run(interaction, ShowRules())

    @CAMPAIGN.command("log", "What has happened, newest first", page="How far back")
    async def log(self, interaction: Interaction, page: int = 1) -> None:
        await self.run(interaction, ShowLog(page=page))

    @GM.command(
        "setup",
        "Set the campaign's home channel, GM role and time zone",
        channel="Where announcements go",
        role="Its members are GMs",
        timezone=Option(
            "In which deadlines are typed, such as Europe/Berlin", lambda _: timezones()
        ),
    )
    async def setup(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        role: Role | None = None,
        timezone: str | None = None,
    ) -> None:
        command = SetUp(
            channel=channel.id if channel else None,
            role=role.id if role else None,
            timezone=timezone,
            lacking=lacking(channel.permissions_for(channel.guild.me)) if channel else [],
        )
        await self.run(interaction, command)

    @GM.command(
        "rule",
        "Change a house rule",
        name=Option("Which house rule", rule_names),
        value=Option("Its new value", rule_values, given=("name",)),
    )
    async def rule(self, interaction: Interaction, name: str, value: str) -> None:
        await self.run(interaction, SetRule(name=name, value=value))

    @GM.command(
        "adjust",
        "Add to a warband's gold, wyrdstone or other stock, or take from it",
        field="What to adjust",
        amount="How much to add; a negative number takes away",
        reason="Why, for the log",
    )
    async def adjust(
        self, interaction: Interaction, warband: str, field: Stock, amount: int, reason: str = ""
    ) -> None:
        await self.run(
            interaction, Adjust(warband=warband, field=field, amount=amount, reason=reason)
        )
