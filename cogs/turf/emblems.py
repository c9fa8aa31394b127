"""The marks that the picture and the cards share, so that colour alone never carries a fact."""

from rules.turf import Street

# One for each of 32 warbands. A phone turns none of them into an emoji.
EMBLEMS = "●▲■◆✚▼✿♜♞☾✦⬟◐✱♛♝◉▣△□◇○▽✜❖♫§¶ΩΨΣΔ"
BRAWL = "⚔"
SPECIAL = "★"


def emblem(warband: int) -> str:
    return EMBLEMS[(warband - 1) % len(EMBLEMS)]


def yields(street: Street) -> list[str]:
    amounts = {"": street.gold, "◈": street.wyrdstone, "⚄": street.dice}
    return [f"{mark}{amount}" for mark, amount in amounts.items() if amount]
