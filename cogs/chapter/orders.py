"""`/orders`, and the answer to whoever writes theirs to the bot in plain words."""

from contextlib import suppress

from cachetools import TTLCache
from discord import Message
from discord.ext.commands import Bot

from cogs.kit import ORDERS, Card, Cog, Option, code
from cogs.kit.layout import lay_out
from cogs.kit.reply import SEND_ERRORS
from cogs.kit.text import Voice
from rules.chapter import Rank, Ready, SetDms, ShowOrders, Unready
from rules.chapter.offering import continuing, on_offer

POINTER = Card(
    "That was not taken as an order",
    "The bot reads only commands. Type / to see them.",
    [
        f"{code('/orders show')} opens your worksheet, with menus.",
        f"{code('/ambush bid')}, {code('/orders rank')} and {code('/orders move')} give an order.",
        f"{code('/orders ready')} says that you are done.",
        f"{code('/help')} explains the rest.",
    ],
)
POINTER_SECONDS = 5  # a burst of messages gets one answer


class OrdersCog(Cog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._pointed: TTLCache[int, bool] = TTLCache(10_000, POINTER_SECONDS)

    show = ORDERS.runs(ShowOrders, "Your worksheet for this chapter, with menus to change it")
    rank = ORDERS.runs(
        Rank,
        "Rank the scenarios on offer",
        scenarios=Option(
            "Best first, by name or number, with commas between them; none to withdraw",
            continuing(on_offer),
            given=("scenarios",),
        ),
    )
    ready = ORDERS.runs(
        Ready,
        "Say that your orders are in; you can still change them",
        sit_out="Do not pair me this chapter",
    )
    unready = ORDERS.runs(Unready, "Take back that you are ready")
    dms = ORDERS.runs(
        SetDms, "Turn the bot's DMs on or off", on="Whether it may write to you", player=False
    )

    @Cog.listener()
    async def on_message(self, message: Message) -> None:
        author = message.author
        if message.guild or author.bot or message.is_system() or author.id in self._pointed:
            return
        self._pointed[author.id] = True
        [pointer] = await lay_out([POINTER], Voice({}))
        with suppress(*SEND_ERRORS):
            await message.channel.send(**pointer.to_send())
