"""The campaign's book: a GM's tables and counters, the workbook, and booked income."""

from discord.ext.commands import Bot

from cogs.book.commands import BookCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(BookCog(bot))
