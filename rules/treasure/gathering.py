"""Before the game: who takes part, and how each warband is divided."""

from collections.abc import Sequence

from rules.battle import Reference, arrange, battles_of, cancel, join, own_side, require_part_in
from rules.battle.model import Battle, Status
from rules.core import Command, Costly, Draft, Event, Offer, Query, Refusal, ask_first, listed, rule
from rules.core.asking import HOW_TO_UNDO
from rules.core.event import Summons
from rules.postbattle import require_injuries_rolled
from rules.treasure import tables
from rules.treasure.house_rules import TreasureRules
from rules.treasure.lookup import HuntEvent, any_hunt, own_hunt, require_gathering
from rules.treasure.model import TREASURE, Group, Hunt, Hunter
from rules.treasure.splitting import Models, fault, propose, read_split, written
from rules.warband import Warband, own_warband, warband_named


class StartHunt(Command):
    tag = "treasure.start"

    opponent: str
    counters: bool = False
    fast: bool = False


class Gathering(HuntEvent):
    tag = "treasure.gathering"

    news: str
    challenged: int | None = None  # a warband that did not ask to be in it

    def summons(self) -> Summons:
        return [self.players[self.challenged]] if self.challenged else []


@rule
def start_hunt(draft: Draft, command: StartHunt) -> None:
    draft.rules_of(TreasureRules).require_in_play()
    warband, opponent = own_warband(draft), warband_named(draft, command.opponent)
    if opponent is warband:
        raise Refusal(f"{warband.name} are your own warband. Name an opponent.")
    for each in (warband, opponent):
        _require_free(draft, each)
    hunt = draft.get(Hunt, arrange_hunt(draft, [warband.id, opponent.id]))
    hunt.with_counters, hunt.fast = command.counters, command.fast
    draft.get(Battle, hunt.id).by_players = True
    news = f"{warband.name} and {opponent.name} race for a jeweller's shop in the ruins."
    draft.announce(Gathering(hunt=hunt, news=news, challenged=opponent.id))


def arrange_hunt(draft: Draft, ids: Sequence[int]) -> int:
    warbands = [draft.get(Warband, id) for id in ids]
    battle = arrange(draft, warbands, family=TREASURE, scenario=tables.SCENARIO)
    hunters = [Hunter(warband=each.id, name=each.name) for each in warbands]
    return draft.add(Hunt(id=battle.id, step=draft.number, hunters=hunters)).id


def _require_free(draft: Draft, warband: Warband) -> None:
    if battles_of(draft, warband.id, TREASURE):
        raise Refusal(f"{warband.name} are already in a treasure hunt. See /treasure status.")
    if not any(warrior.present for warrior in warband.warriors):
        raise Refusal(f"{warband.name} have nobody to send. Add warriors with /warband recruit.")


class JoinHunt(Command):
    tag = "treasure.join"

    battle: Reference = None


@rule
def join_hunt(draft: Draft, command: JoinHunt) -> None:
    warband = own_warband(draft)
    battle, hunt = any_hunt(draft, command.battle)
    _require_free(draft, warband)
    require_gathering(battle, hunt)
    if len(hunt.hunters) == tables.ZONES:
        raise Refusal(
            f"The table has {tables.ZONES} zones, so {tables.ZONES} warbands is the most."
        )
    if battle.status is Status.PLAYING:
        require_injuries_rolled(draft, warband)
    join(draft, battle, warband)
    hunt.hunters.append(Hunter(warband=warband.id, name=warband.name, joined=True))
    draft.announce(Gathering(hunt=hunt, news=f"{warband.name} join the race."))


class LeaveHunt(Costly):
    tag = "treasure.leave"

    battle: Reference = None


@rule
def leave_hunt(draft: Draft, command: LeaveHunt) -> None:
    battle, hunt = own_hunt(draft, command.battle)
    side = own_side(draft, battle)
    require_gathering(battle, hunt)
    hunter = hunt.hunter(side.warband)
    if not (battle.by_players or hunter.joined or draft.is_gm):
        raise Refusal("The chapter paired you for this game. Ask a GM to let you off.")
    news = f"{hunter.name} stay at home."
    if len(hunt.hunters) == 2:
        loss = "Only one warband would be left, so the hunt is called off. Only a GM can undo it."
        ask_first(draft, command, loss, "Drop out")
        cancel(draft, battle, f"{news} {HOW_TO_UNDO}")
        return
    battle.sides.remove(side)
    hunt.hunters.remove(hunter)
    draft.announce(Gathering(hunt=hunt, news=news))


class SetVariants(Command):
    """One that is left out stays as it is."""

    tag = "treasure.variants"

    battle: int
    counters: bool | None = None
    fast: bool | None = None


@rule
def set_variants(draft: Draft, command: SetVariants) -> None:
    battle, hunt = own_hunt(draft, command.battle)
    require_part_in(draft, battle)
    require_gathering(battle, hunt)
    changes = []
    if command.counters not in (None, hunt.with_counters):
        hunt.with_counters = not hunt.with_counters
        changes.append("with counters" if hunt.with_counters else "without counters")
    if command.fast not in (None, hunt.fast):
        hunt.fast = not hunt.fast
        changes.append("fast" if hunt.fast else "at the usual pace")
    if not changes:
        raise Refusal("The hunt is already set up that way.")
    draft.announce(Gathering(hunt=hunt, news=f"It will be played {listed(changes)}."))


class ShowGroups(Query):
    tag = "treasure.groups"

    battle: Reference = None
    edit: bool = False


class Groups(Event):
    tag = "treasure.groups_shown"

    battle: int
    name: str
    groups: list[Group]
    is_own: bool
    deployed: bool
    edit: bool


@rule
def show_groups(draft: Draft, command: ShowGroups) -> None:
    battle, hunt = own_hunt(draft, command.battle)
    hunter = hunt.hunter(own_side(draft, battle).warband)
    if command.edit:
        require_gathering(battle, hunt)
    models = models_in(draft, battle, hunter.warband)
    groups = hunter.groups if hunt.turn else groups_for(hunter, models)
    draft.tell(
        Groups(
            battle=battle.id,
            name=hunter.name,
            groups=groups,
            is_own=groups == hunter.groups,
            deployed=bool(hunt.turn),
            edit=command.edit,
        )
    )


class Split(Command):
    tag = "treasure.split"

    battle: Reference = None
    split: str = ""


class SplitChosen(HuntEvent):
    tag = "treasure.split_chosen"

    warband: int


@rule
def split(draft: Draft, command: Split) -> None:
    battle, hunt = own_hunt(draft, command.battle)
    warband = draft.get(Warband, own_side(draft, battle).warband)
    require_gathering(battle, hunt)
    groups = read_split(command.split, warband.warriors)
    if broken := fault(groups, models_in(draft, battle, warband.id)):
        raise Refusal(broken, Offer(label="Show my groups", command=ShowGroups(battle=battle.id)))
    hunt.hunter(warband.id).groups = _as_groups(groups)
    draft.announce(SplitChosen(hunt=hunt, warband=warband.id))


def models_in(draft: Draft, battle: Battle, warband: int) -> Models:
    """Those whom a warband fields, or would if the game began now."""
    warriors, side = draft.get(Warband, warband).warriors, battle.side(warband)
    if side is None or battle.status is Status.ARRANGED:
        return [each for each in warriors for _ in range(each.present)]
    return [each for each in warriors for _ in range(min(side.fielded.get(each.id, 0), each.count))]


def groups_for(hunter: Hunter, models: Models) -> list[Group]:
    """The player's own split while it is still legal for these models, else the proposal."""
    by_id = {model.id: model for model in models}
    own = [[by_id[id] for id in group.members if id in by_id] for group in hunter.groups]
    own = [group for group in own if group]
    return _as_groups(propose(models) if fault(own, models) else own)


def _as_groups(groups: Sequence[Models]) -> list[Group]:
    return [Group(members=[model.id for model in group], label=written(group)) for group in groups]
