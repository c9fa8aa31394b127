from discord import Interaction, Role, TextChannel

from cogs.kit import CAMPAIGN, GM, ORDERS, Cog, Option
from cogs.kit.whereabouts import home_channel, lacking, lacking_at_home
from rules.campaign import Adjust, CreateCampaign, SetRule, SetUp, ShowLog, ShowRules, ShowStatus
from rules.campaign.checklist import ShowChecklist
from rules.campaign.founding import timezones
from rules.campaign.house import rule_names, rule_values
from rules.campaign.notifying import SetNotifications, ShowNotifications


class CampaignCog(Cog):
    @CAMPAIGN.command("create", "Start a campaign in this channel", name="What it is called")
    async def create(self, interaction: Interaction, name: str) -> None:
        missing = lacking_at_home(interaction)
        command = CreateCampaign(name=name, channel=home_channel(interaction), lacking=missing)
        await self.desk.found(interaction, command)

    status = CAMPAIGN.runs(
        ShowStatus, "What you still have to do, and who the campaign is waiting for"
    )
    rules = CAMPAIGN.runs(ShowRules, "The house rules in force")
    log = CAMPAIGN.runs(ShowLog, "What has happened, newest first", page="How far back")
    notify = ORDERS.runs(
        SetNotifications,
        "Choose how you are told that you must act",
        if_blank=ShowNotifications,
        player=False,
        by="A mention in the channel, or a DM",
    )

    checklist = GM.runs(ShowChecklist, "What is set up and what is left, with a button for each")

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

    rule = GM.runs(
        SetRule,
        "Change a house rule",
        name=Option("Which house rule", rule_names),
        value=Option("Its new value", rule_values, given=("name",)),
        words="Keep it as a rule that is only words, with name as its title; - removes one",
    )
    adjust = GM.runs(
        Adjust,
        "Add to a warband's gold, wyrdstone or other stock, or take from it",
        warband=True,
        field="What to adjust",
        amount="How much to add; a negative number takes away",
        reason="Why, for the log",
    )
