"""`/roll`: dice for whatever happens on the table."""

from discord import Interaction
from discord.ext.commands import Bot

from cogs.kit import Card, Cog, Root, Tone, bold, faces
from cogs.kit.whereabouts import actor_of, find_campaign
from rules.core import Refusal, checked_text, counted, limits
from rules.core.expression import Result, Thrown, roll_expression

ROLL = Root("roll", "Roll dice: 2d6+1, d3, d66, 5d6x5, 8d6>=4, 4d6kh3", dm=True)


class RollCog(Cog):
    @ROLL.alone(
        expression="What to roll; words after it are a label",
        label="What it is for",
        private="Only you see it",
    )
    async def roll(
        self,
        interaction: Interaction,
        expression: str,
        label: str = "",
        private: bool = False,
        dice: str | None = None,
    ) -> None:
        if dice:
            await self._require_typed(interaction)
        shown = _card(roll_expression(expression, dice), checked_text(label, "label", limits.NAME))
        await self.desk.show(interaction, shown, public=not private)

    async def _require_typed(self, interaction: Interaction) -> None:
        engine = self.desk.engine
        try:
            campaign = await find_campaign(engine.store, interaction, None)
        except Refusal:
            return  # no campaign, so no house rule
        await engine.read(
            campaign, actor_of(interaction), lambda draft: draft.house_rules.dice.require_typed()
        )


def _card(result: Result, label: str) -> Card:
    counts = any(each.term.target is not None for each in result.thrown)
    total = counted(result.total, "success", "successes") if counts else result.total
    written = "".join(each.term.written for each in result.thrown)
    return Card(
        label or result.label,
        f"{written} = {bold(total)}",
        [_working(each) for each in result.thrown if each.roll],
        tone=Tone.GAME,
    )


def _working(thrown: Thrown) -> str:
    assert thrown.roll is not None
    kept = f", keeping {' '.join(map(str, thrown.counted)) or 'none'}" if thrown.term.keep else ""
    return f"{thrown.term.written} {faces(thrown.roll)}{kept}"


async def setup(bot: Bot) -> None:
    await bot.add_cog(RollCog(bot))
