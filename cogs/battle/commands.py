from cogs.kit import Cog, Option, Root
from rules import battle
from rules.battle.briefing import ShowScenario
from rules.battle.reporting import result_names
from rules.battle.scenarios import known_names
from rules.battle.starting import AddSide, ChooseRole, ChooseScenario, scenario_names
from rules.warband import rival_names

BATTLE_OPTION = Option("Which battle, if there is more than one", battle.battle_names)
BATTLE = Root("battle", "Play a game against other warbands", common={"battle": BATTLE_OPTION})
WINNER = Option("The warband that won, or Draw", result_names, field="names", required=True)
ALLY = Option("A warband that shares the win", result_names, field="names")


class BattleCog(Cog):
    start = BATTLE.runs(
        battle.StartBattle,
        "Begin the game you have against a warband, or a new one",
        opponent=Option("The warband that you play", rival_names, field="opponents"),
        scenario=Option(
            "Any scenario; rolled on the rulebook's table unless given", scenario_names
        ),
        third=Option("A third warband at the table", rival_names, field="opponents"),
        fourth=Option("A fourth; /battle add brings in more", rival_names, field="opponents"),
    )
    add = BATTLE.runs(AddSide, "Bring another warband into your game", warband=True)
    scenario = BATTLE.runs(
        ChooseScenario,
        "Pick the scenario, when the dice leave that to you",
        name=Option("Any scenario", scenario_names, required=True),
    )
    role = BATTLE.runs(
        ChooseRole,
        "Attack or defend, when the scenario leaves that to you",
        role="Your warband's part",
    )
    briefing = BATTLE.runs(
        ShowScenario,
        "A scenario's set-up, rules and awards",
        scenario=Option("Your battle's, unless given", known_names),
    )
    report = BATTLE.runs(
        battle.Report, "Say who won; the other side or a GM confirms", winner=WINNER, ally=ALLY
    )
    casualties = BATTLE.runs(
        battle.GiveAccount,
        "Your form: who fell, who took whom out, and extras. Give no options to open it",
        out="Your warriors who went out of action, such as Captain, Lads 2; a dash for none",
        took_out="By each hero, a number or names, such as Captain: 2; Hans: Sniktch",
        experience="Extra that the bot does not count itself, such as Captain 1, Lads 1",
        wyrdstone="Shards won in the scenario, in place of the bot's own count",
        objectives="Who met the scenario's objective: Captain 2, Hans. Of several: Altars: 2; …",
        dice=True,
        if_blank=battle.OpenForm,
    )
    confirm = BATTLE.runs(battle.Confirm, "Agree with the reported result")
    dispute = BATTLE.runs(
        battle.Dispute,
        "Disagree with the reported result, and leave it to a GM",
        reason="What is wrong with it",
    )
    settle = BATTLE.runs(
        battle.Settle,
        "GM: give a game its result, or correct its winner",
        winner=WINNER,
        ally=ALLY,
        player=False,
    )
    forfeit = BATTLE.runs(
        battle.Forfeit,
        "GM: award a game that will not be played",
        winner=Option("The warband that gets the win", result_names, field="names", required=True),
        player=False,
    )
    cancel = BATTLE.runs(
        battle.Cancel,
        "Call a game off: a GM any, a player their own friendly one",
        reason="Why",
        player=False,
    )
    status = BATTLE.runs(
        battle.ShowBattle, "Your battle with everything you can do, and the others"
    )
