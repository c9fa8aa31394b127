"""`/roll`: dice for whatever happens on the table."""

from discord import Interaction
from discord.ext.commands import Bot

from cogs.kit import Card, Cog, Root, Tone, bold, faces
from cogs.kit.whereabouts import actor_of, find_campaign
from rules.core import Refusal, checked_text, counted, limits
from rules.core.expression import Result, Rolled, Thrown, roll_expression

ROLL = Root("roll", "Roll dice: 2d6+1, d66, (d6+1)x10, 6d6 4+, 2d6 vs ld 7, 4d6kh3, 3#2d6", dm=True)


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
    notes = dict.fromkeys(note for roll in result.rolls for note in roll.expression.notes)
    if len(result.rolls) == 1:
        headline, lines = _outcome(result.rolls[0]), [_working(each) for each in result.thrown]
    else:
        headline = " · ".join(_value(roll) for roll in result.rolls)
        lines = [
            f"{' · '.join(map(_working, roll.thrown))} → {_outcome(roll, len(roll.thrown) > 1)}"
            for roll in result.rolls
        ]
    return Card(label or result.label, headline, [*lines, *notes], tone=Tone.GAME)


def _outcome(roll: Rolled, with_expression: bool = True) -> str:
    expression = roll.expression
    if not with_expression and expression.written == expression.pools[0].written:
        return _value(roll)
    return f"{expression.written}{':' if expression.target else ' ='} {_value(roll)}"


def _value(roll: Rolled) -> str:
    if roll.passed is not None:
        return bold(f"{roll.total}, {'passed' if roll.passed else 'failed'}")
    counts = any(pool.target for pool in roll.expression.pools)
    return bold(counted(roll.total, "success", "successes") if counts else roll.total)


def _working(thrown: Thrown) -> str:
    steps = [f"{thrown.pool.written} {faces(thrown.roll)}"]
    if thrown.rerolled:
        steps.append(f"ones rerolled once {faces(thrown.rerolled)}")
    if thrown.extra:
        steps.append(f"exploding {' '.join(map(faces, thrown.extra))}")
    if thrown.pool.keep:
        steps.append(f"keeping {' '.join(map(str, thrown.kept))}")
    return ", ".join(steps)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RollCog(bot))
