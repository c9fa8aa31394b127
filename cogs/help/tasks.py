"""The pages of `/help` for what every campaign does. A family of games declares its own page."""

from cogs.kit.help import Page

START = Page(
    "What do you want to do?",
    "From nothing to a first battle",
    (
        "① An admin starts the campaign in its channel: `/campaign create`",
        "② Each player founds a warband: `/warband build`",
        "③ Two of them fight: `/battle start`. From there on it is all buttons.",
        "Lost? `/campaign status` says what is yours to do, and `/help` brings this back. "
        "Rolled real dice? Type their faces into a command's **dice**.",
    ),
)

PLAYING = {
    "warband": Page(
        "Found a warband",
        "From the lists, or from a file",
        (
            "**By menus:** `/warband build` founds, hires and equips at the lists' prices.",
            "**From a roster that you have:** `/warband import` reads a spreadsheet, Toolheim or "
            "BattleScribe file, and `/warband paste` typed lines.",
            "**By typing:** `/warband create`, then `/warband hire` from the lists, or "
            "`/warband recruit` with numbers of your own. `/warband spell` rolls a first spell.",
            "`/warband check` says what breaks the list. `/lookup` shows any warrior, item, "
            "skill or spell.",
        ),
    ),
    "roster": Page(
        "See or change my roster",
        "Show, correct, print, retire",
        (
            "`/warband show` has the roster and the rating. Only you see your gold.",
            "**Correct it:** `/warband edit`, `/warband dismiss` and `/warband rename`. "
            "Everyone sees the change.",
            "**Take it along:** `/warband print` gives a PDF and text for Tabletop Simulator, "
            "and `/warband export` a spreadsheet.",
            "**Start again:** `/warband retire`, then found another.",
        ),
    ),
    "treasury": Page(
        "Buy and sell",
        "The shop, the stash and gifts",
        (
            "`/treasury shop` buys, hires, sells and hands out by menus, at the lists' prices.",
            "**At a price of your own:** `/treasury buy` and `/treasury sell`.",
            "**Pass things on:** `/treasury move` to a warrior, `/treasury stash` to the stash, "
            "and `/treasury give` to another warband.",
            "**Any other gain or loss:** `/treasury book`.",
        ),
    ),
    "meeting": Page(
        "Find an evening",
        "Dates, reminders and notifications",
        (
            "`/battle when` proposes times, and your opponent accepts one with a button. You get "
            "a calendar file, and a reminder a day and an hour before.",
            "`/battle dates` lists the agreed games, and those without a date.",
            "`/orders timezone` lets you type times in your own zone.",
            "`/orders notify` chooses between a mention and a DM when you must act, and "
            "`/orders dms` turns DMs off.",
        ),
    ),
    "battle": Page(
        "Fight a battle",
        "From the scenario to the result",
        (
            "① `/battle start` rolls the scenario and its set-up. `/battle add` brings in another "
            "warband. If the dice leave it to you: `/battle scenario`, `/battle role`. "
            "`/battle briefing` has the rules.",
            "② Play. **Attack** and **Shoot** roll from the rosters.",
            "③ Press who won, or `/battle report`. The other side gives `/battle confirm` or "
            "`/battle dispute`.",
            "④ Each player presses **My casualties** to check who fell, or gives "
            "`/battle casualties`.",
            "Lost the card? `/battle status`. Not playing after all? `/battle cancel`.",
        ),
    ),
    "fight": Page(
        "Roll attacks and tests",
        "The referee, and plain dice",
        (
            "On a game's card press **Attack** or **Shoot**, or type `/fight attack` or "
            "`/fight shoot`. **Fight on**, or `/fight round`, rolls every combat that goes on. "
            "`/fight odds` gives the exact chances, to you alone.",
            "**Other rolls:** `/fight test` for fear and the like, `/fight cast`, `/fight hit` "
            "for a spell's damage, `/fight fall`, and `/roll` for any dice.",
            "`/fight turn` stands the fallen up, and says when `/fight rout` is due. A rout ends "
            "the game with the casualties filled in.",
            "A mistake? `/fight mark` corrects a model, and `/fight undo` takes back your last "
            "action if your opponent agrees. Lost the card? `/fight status`.",
        ),
    ),
    "postbattle": Page(
        "After a battle",
        "Injuries, experience, exploration, trade",
        (
            "Each step is a button, and `/postbattle status` brings them back any day. "
            "To type them, with real dice if you like:",
            "① `/postbattle injuries`\n② `/postbattle experience`\n③ `/postbattle explore`\n"
            "④ `/postbattle sell` and `/postbattle upkeep`\n"
            "⑤ `/postbattle veterans` and `/postbattle rare`\n⑥ `/postbattle finish`",
            "`/postbattle choose` settles an advance, a captive or a find that waits.",
        ),
    ),
    "chapter": Page(
        "Give my orders",
        "Chapters and sealed orders",
        (
            "Each chapter goes: orders, the reveal, battles, the close. `/chapter status` says "
            "where it stands.",
            "`/orders show` is your worksheet, here or by DM. Use its menus, or `/orders rank` "
            "the scenarios. Then `/orders ready`; `/orders unready` takes that back.",
            "Nobody sees your orders before the reveal. If a GM looks, the channel is told.",
        ),
    ),
    "story": Page(
        "Read and tell the story",
        "Standings, careers, stories, the keepsake",
        (
            "**Who leads:** `/campaign standings`. **What happened:** `/campaign log`.",
            "**Lives and deaths:** `/warband career` and `/campaign graveyard`. "
            "`/warband felled` names the culprit.",
            "**In your own words:** `/battle story`, or hold a message of yours and choose "
            "**Apps**, **Add to the chronicle**. `/battle stories` reads and changes them.",
            "**To keep:** `/campaign download` gives the whole campaign as one web page.",
        ),
    ),
}

RUNNING = {
    "gm": Page(
        "Run the campaign",
        "For the GM: setting up, and each chapter",
        (
            "**Once:** `/gm checklist` leads through `/gm setup`, `/chapter offer` and "
            "`/chapter rhythm`.",
            "**Each chapter:** `/campaign status` shows who is holding things up. Orders open at "
            "the `/chapter deadline`, or at once with `/chapter reveal`. `/chapter pair` changes "
            "a game, and `/chapter close` posts the chronicle.",
            "**Warbands of your own:** `/gm npc` founds one, and `/gm play` plays it.",
            "**At last:** `/gm end` names the winner.",
        ),
    ),
    "book": Page(
        "Use our own rules",
        "House rules, tables, counters and lists",
        (
            "`/campaign rules` shows the house rules, and a GM changes one with `/gm rule`.",
            "A GM adds a dice table with `/gm table` and a stock such as Renown with "
            "`/gm counter`. `/gm book` does it all in one workbook, with items, warbands and "
            "scenarios too. `/gm remove` takes things out.",
            "Players see them with `/campaign tables`, and roll with `/campaign roll`.",
        ),
    ),
    "mistakes": Page(
        "Put something right",
        "For the GM: mistakes, disputes, absent players",
        (
            "**A wrong entry:** `/gm undo`. **A wrong number:** `/gm adjust`.",
            "**A dispute or a wrong winner:** `/battle settle`. "
            "**A game that nobody plays:** `/battle forfeit`.",
            "**A player is away:** give their command with its **player** option. "
            "`/gm handover` passes the warband on.",
            "**You must see sealed orders:** `/gm peek`. The channel is told.",
            "**A card never came:** `/gm undelivered`.",
        ),
    ),
    "data": Page(
        "Move or erase data",
        "Export, import, privacy",
        (
            "`/privacy` shows what the bot stores about you, and erases it.",
            "A GM saves the whole campaign with `/gm export`, and brings it to any server with "
            "`/gm import`. `/gm delete` deletes it for good.",
        ),
    ),
}
