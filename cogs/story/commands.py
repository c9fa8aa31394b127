from discord import Attachment, Interaction, Member, Message, app_commands

from cogs.battle.commands import BATTLE
from cogs.kit import Cog, Option
from cogs.kit.uploads import read_upload
from rules.core import Refusal
from rules.story import AskForStory, ListStories, TellStory
from rules.story.lookup import fought_names
from rules.story.shrinking import PICTURE_FILE, small_copy

ADD_MESSAGE = "Add to the chronicle"


class StoryCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        menu = app_commands.ContextMenu(name=ADD_MESSAGE, callback=self._add_message)
        menu.extras["description"] = "Make a message of yours a story of your latest battle"
        menu.allowed_contexts = app_commands.AppCommandContext(guild=True)
        self.bot.tree.add_command(menu)

    @BATTLE.command(
        "story",
        "Tell a battle in your own words, for the chronicle",
        text="Your account; leave it out to write in a form",
        picture="A photograph or screenshot; a small copy is kept",
        battle=Option("Your latest, unless given", fought_names),
        story="The number of a story to change, instead of adding one",
    )
    async def story(
        self,
        interaction: Interaction,
        text: str | None = None,
        picture: Attachment | None = None,
        battle: str | None = None,
        story: int | None = None,
        player: Member | None = None,
    ) -> None:
        if not (text or picture):
            await self.run(interaction, AskForStory(battle=battle, story=story), player)
            return
        copy = await _copy_of(picture)
        command = TellStory(battle=battle, story=story, text=text or "", picture=copy)
        await self.run(interaction, command, player)

    stories = BATTLE.runs(
        ListStories,
        "Read, change or remove the players' stories",
        battle=Option("Those of one battle, instead of this chapter's", fought_names),
        player=False,
    )

    async def _add_message(self, interaction: Interaction, message: Message) -> None:
        """Discord sends the chosen message with the command, so no privileged intent is needed."""
        try:
            if message.author.id != interaction.user.id:
                raise Refusal("You can add only a message that you wrote yourself.")
            images = (a for a in message.attachments if (a.content_type or "").startswith("image/"))
            copy = await _copy_of(next(images, None))
            await self.run(interaction, TellStory(text=message.clean_content, picture=copy))
        except Exception as error:
            await self.desk.fail(interaction, error)


async def _copy_of(picture: Attachment | None) -> str:
    return await read_upload(picture, small_copy, PICTURE_FILE) if picture else ""
