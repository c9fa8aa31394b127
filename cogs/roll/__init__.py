"""`/roll`: dice for whatever happens on the table."""

from discord import Interaction
from discord.ext.commands import Bot

from cogs.kit import Card, Cog, Root, Tone, bold, card, faces
from cogs.kit.whereabouts import actor_of, find_campaign
from rules.campaign.rolling import DiceRolled, RollDice, rolls_for_campaign
from rules.core import Draft, Refusal, checked_text, counted, limits
from rules.core.expression import Result, Rolled, Thrown, read_off, roll_expression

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
        campaign = await self._campaign(interaction)
        if campaign and await self._is_logged(interaction, campaign, dice, private):
            command = RollDice(expression=expression, label=label, dice=dice)
            await self.desk.run(interaction, command, campaign=campaign)
            return
        shown = _card(roll_expression(expression, dice), checked_text(label, "label", limits.NAME))
        await self.desk.show(interaction, shown, public=not private)

    async def _campaign(self, interaction: Interaction) -> int | None:
        try:
            return await find_campaign(self.desk.engine.store, interaction, None)
        except Refusal:
            return None

    async def _is_logged(
        self, interaction: Interaction, campaign: int, dice: str | None, private: bool
    ) -> bool:
        """Whether the roll is the campaign's. Its house rule on typed dice holds either way."""
        channels = (interaction.channel_id, getattr(interaction.channel, "parent_id", None))

        def look(draft: Draft) -> bool:
            if dice:
                draft.charter.house_rules.dice.require_typed()
            return not private and rolls_for_campaign(draft, channels)

        return await self.desk.engine.read(campaign, actor_of(interaction), look)


@card
def dice_rolled(event: DiceRolled) -> Card:
    return _card(read_off(event.expression, event.rolls), event.label)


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
