"""The pages of `/help`. Commands are written between backticks, and buttons between `**`."""

import re
from typing import NamedTuple

from cogs.kit import Button, Card, bold, code


class Page(NamedTuple):
    label: str
    title: str
    paragraphs: tuple[str, ...]


PAGES = {
    "start": Page(
        "Start",
        "From nothing to a first raid",
        (
            "① An admin founds the campaign in its channel: `/campaign create`",
            "② Each player brings a roster with `/warband import`, or builds one with "
            "`/warband create` and `/warband recruit`",
            "③ A raid takes five battles first. To try one now, the GM gives `/gm rule` "
            "with name `raid.battles_required` and value `0`",
            "④ `/raid start`. From there on it is all buttons.",
            "Lost? `/campaign status` says what is yours to do. "
            "Rolled real dice? Type their faces into `dice`.",
        ),
    ),
    "warband": Page(
        "Warband",
        "Your warband",
        (
            "Bring a spreadsheet, Toolheim or BattleScribe file with `/warband import`, "
            "type it in with `/warband paste`, or build one with `/warband create` "
            "and `/warband recruit`.",
            "`/warband show` has the roster and the rating. Only you see your gold.",
            "Correct it with `/warband edit` and `/warband dismiss`. Everyone sees the change.",
            "Trade with `/treasury buy`, `/treasury sell` and `/treasury give`. "
            "You name the item and its price.",
        ),
    ),
    "battle": Page(
        "Battles",
        "From a game to an updated roster",
        (
            "① `/battle start` rolls the scenario and says who is missing.",
            "② Play it, with `/roll` if you need dice. Then press who won, and the other side "
            "confirms.",
            "③ Each player presses **My casualties** to enter who fell, kills and wyrdstone.",
            "④ Injuries, experience, exploration and trade follow, a button each. "
            "`/postbattle status` brings them back any day.",
            "Lost the card? `/battle status`.",
        ),
    ),
    "raid": Page(
        "Raids",
        "Plunder a settlement",
        (
            "After five battles, `/raid start`. Search buildings for jewellery and take captives "
            "before the neighbours come.",
            "Each slave makes you easier to trace, and each fire harder. The card shows the risk.",
            "`/raid status` has everything you can do, and the set-up and profiles.",
        ),
    ),
    "chapter": Page(
        "Chapters",
        "Sealed orders and ambushes",
        (
            "Each chapter goes: orders, the reveal, battles, the close.",
            "`/orders show` is your worksheet, here or by DM. Rank the scenarios, then say ready.",
            "To go for a rival's treasury, `/ambush buy` points and `/ambush bid`. "
            "The bidder with the most points wins, and a tie fails. "
            "After the game, list what was taken with `/ambush plunder`.",
            "Nobody sees your orders before the reveal. If a GM looks, the channel is told.",
        ),
    ),
    "turf": Page(
        "Turf War",
        "Take the city street by street",
        (
            "A GM makes the city with `/turf setup`, and `/turf map` shows it.",
            "Each chapter, split your warband with `/turf party` and send each party one street "
            "on with `/orders move`. Both are sealed.",
            "Parties that meet brawl. At the close, the streets you hold give loot dice: "
            "`/postbattle status` has the button.",
        ),
    ),
    "treasure": Page(
        "Treasure",
        "Discovered Treasure",
        (
            "`/treasure start` with one opponent, and up to six more press Join.",
            "Everyone arrives a few models at a time, from random edges. The last warband "
            "standing wins. `/treasure status` shows the table.",
        ),
    ),
    "mission": Page(
        "Missions",
        "Against the Shadow",
        (
            "A different game, for two players or one, with no warband and no table.",
            "`/mission start` rolls the set-up. Name an `opponent`, or you play both sides.",
            "The menus under the board offer only legal orders, and `/mission board` brings them "
            "back. **More** has the rules.",
        ),
    ),
    "gm": Page(
        "For the GM",
        "Running the campaign",
        (
            "Once: `/gm setup` for the time zone and other GMs, `/chapter offer` for the "
            "scenarios, and `/chapter rhythm` for a weekly deadline.",
            "Each chapter: `/campaign status` shows who is holding things up. "
            "Orders are revealed at the `/chapter deadline`, or at once with `/chapter reveal`. "
            "After the games, `/chapter close` posts the chronicle.",
            "Mistakes: `/gm undo` and `/gm adjust`. The `player` option acts for anyone. "
            "A card never came? `/gm undelivered`.",
            "House rules: `/campaign rules` and `/gm rule`. Your data: `/gm export`, `/privacy`.",
        ),
    ),
}


def page(topic: str) -> Card:
    shown = PAGES.get(topic, PAGES["start"])
    words = re.sub("`(.+?)`", lambda match: code(match[1]), "\n\n".join(shown.paragraphs))
    words = re.sub(r"\*\*(.+?)\*\*", lambda match: bold(match[1]), words)
    return Card(
        shown.title,
        lines=words.splitlines(),
        controls=[
            Button(each.label, f"help|{name}", primary=each is shown)
            for name, each in PAGES.items()
        ],
        in_place=True,
    )
