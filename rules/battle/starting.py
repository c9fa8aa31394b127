"""Starting a game, and the choices that its start can leave to the lower rating."""

from rules.battle.lifecycle import arrange, begin, join
from rules.battle.lookup import Reference, as_named_now, battles_of, own_battle, require_part_in
from rules.battle.model import FRIENDLY, Battle, Role, Status
from rules.battle.opening import open_scenario
from rules.battle.scenario import decide_roles, give_role, set_scenario
from rules.battle.scenarios import known_names, scenario_of
from rules.battle.views import SheetEvent, offer_to_show, sheet_of
from rules.core import Draft, Offer, Refusal, Roll, Rolling, folded, limits, listed, rule
from rules.core.family import family_scenarios
from rules.core.prose import full_stop
from rules.postbattle import require_injuries_rolled
from rules.warband import Warband, own_warband, warband_named

MOST_SIDES = 8


class StartBattle(Rolling):
    """Begin the game that is arranged with these opponents, or else a friendly one."""

    tag = "battle.start"

    opponents: list[str]
    scenario: str | None = None
    battle: Reference = None


class BeginBattle(Rolling):
    """The button on an arranged battle."""

    tag = "battle.begin"

    battle: int


class AddSide(Rolling):
    tag = "battle.add"

    warband: str
    battle: Reference = None


class ChooseScenario(Rolling):
    tag = "battle.scenario"

    battle: Reference = None
    name: str = ""


class ChooseRole(Rolling):
    tag = "battle.role"

    battle: Reference = None
    role: Role


class BattleChanged(SheetEvent):
    tag = "battle.changed"

    change: str
    rolls: list[Roll]


def scenario_names(draft: Draft) -> list[str]:
    return [*known_names(draft), *family_scenarios(draft)]


@rule
def start_battle(draft: Draft, command: StartBattle) -> None:
    warbands = [own_warband(draft), *(warband_named(draft, name) for name in command.opponents)]
    if len({warband.id for warband in warbands}) < max(len(warbands), 2):
        raise Refusal("A warband cannot fight itself. Name each opponent once, and not your own.")
    battle = _arranged(draft, warbands, command) or _new(draft, warbands, command.scenario)
    if battle.scenario is None and command.scenario:
        set_scenario(battle, command.scenario)
    if battle.status is Status.ARRANGED:
        begin(draft, battle)


def _arranged(draft: Draft, warbands: list[Warband], command: StartBattle) -> Battle | None:
    shared = [
        battle
        for battle in battles_of(draft, warbands[0].id)
        if all(battle.side(warband.id) for warband in warbands)
    ]
    if command.battle is not None:
        meant = own_battle(draft, command.battle)
        if meant not in shared:
            raise Refusal(f"Battle {meant.id} is {meant.versus}. Name your opponent in it.")
        shared = [meant]
    waiting = [battle for battle in shared if battle.status is Status.ARRANGED]
    if command.battle is None and (wanted := command.scenario):
        waiting = [each for each in waiting if folded(each.scenario or wanted) == folded(wanted)]
    if len(waiting) > 1:
        raise Refusal(
            "You have more than one game to play against them. Which is this?",
            *(
                Offer(label=f"{each.id}: {each.title}", command=BeginBattle(battle=each.id))
                for each in waiting
            ),
        )
    playing = [battle for battle in shared if battle.status is not Status.ARRANGED]
    if playing and not waiting:
        versus = as_named_now(draft, playing[0]).versus
        raise Refusal(
            f"{versus} is under way already. Finish it first with /battle report.",
            offer_to_show(playing[0]),
        )
    return waiting[0] if waiting else None


def _new(draft: Draft, warbands: list[Warband], scenario: str | None) -> Battle:
    if len(battles_of(draft, warbands[0].id)) >= limits.BATTLES:
        raise Refusal(
            f"The limit is {limits.BATTLES} unfinished battles a warband. "
            "Report some, or ask a GM to /battle cancel them."
        )
    starts = {folded(name): start for name, start in family_scenarios(draft).items()}
    if start := starts.get(folded(scenario or "")):
        battle = draft.get(Battle, start(draft, [warband.id for warband in warbands]))
    else:
        battle = arrange(draft, warbands)
    battle.by_players = True
    return battle


@rule
def begin_battle(draft: Draft, command: BeginBattle) -> None:
    battle = own_battle(draft, command.battle)
    require_part_in(draft, battle)
    begin(draft, battle)


@rule
def add_side(draft: Draft, command: AddSide) -> None:
    battle, warband = own_battle(draft, command.battle), warband_named(draft, command.warband)
    require_part_in(draft, battle)
    if not battle.by_players or battle.status is not Status.PLAYING:
        raise Refusal("A warband can be added only to a game under way that /battle start set up.")
    if battle.family != FRIENDLY:
        raise Refusal(f"A warband joins {battle.scenario} with the button on that game's own card.")
    if battle.side(warband.id):
        raise Refusal(f"{warband.name} are in battle {battle.id} already.")
    if len(battle.sides) >= MOST_SIDES:
        raise Refusal(f"That table is full: the limit is {MOST_SIDES} warbands.")
    require_injuries_rolled(draft, warband)
    join(draft, battle, warband)
    if battle.role_chooser:
        battle.role_chooser = None
        decide_roles(draft, battle)
    open_scenario(draft, battle)
    anew = " Its set-up is rolled anew." * bool(battle.opening)
    _announce(draft, battle, f"{warband.name} join the game.{anew}")


@rule
def choose_scenario(draft: Draft, command: ChooseScenario) -> None:
    battle = own_battle(draft, command.battle, prefer=lambda each: bool(each.scenario_chooser))
    if battle.scenario_chooser is None:
        raise Refusal(f"Battle {battle.id} is {battle.title}, so no scenario is left to pick.")
    chooser = own_warband(draft, battle.scenario_chooser)
    if not command.name.strip():
        raise Refusal("Name the scenario that you pick.")
    set_scenario(battle, command.name)
    decide_roles(draft, battle)
    open_scenario(draft, battle)
    _announce(
        draft, battle, f"{chooser.name} pick {battle.scenario}{full_stop(battle.scenario or '')}"
    )


@rule
def choose_role(draft: Draft, command: ChooseRole) -> None:
    battle = own_battle(draft, command.battle, prefer=lambda each: bool(each.role_chooser))
    if battle.role_chooser is None:
        defenders = listed(side.name for side in battle.in_role(Role.DEFENDER))
        settled = f"{defenders} defend" if defenders else "its scenario has no attacker"
        raise Refusal(f"Battle {battle.id} has no role left to choose: {settled}.")
    chooser = own_warband(draft, battle.role_chooser)
    give_role(battle, chooser.id, command.role)
    if (scenario := scenario_of(draft, battle)) and scenario.has_roles:
        open_scenario(draft, battle)
    verb = "attack" if command.role is Role.ATTACKER else "defend"
    _announce(draft, battle, f"{chooser.name} choose to {verb}.")


def _announce(draft: Draft, battle: Battle, change: str) -> None:
    sheet = sheet_of(draft, battle)
    draft.announce(BattleChanged(sheet=sheet, change=change, rolls=draft.dice.rolls))
