"""Finding the battle that a command means, and who may act in it."""

from collections.abc import Callable, Iterable

from rules.battle.model import Battle, Side, Status
from rules.core import Draft, Refusal, counted, listed, named, warband_label
from rules.core.seats import is_seat
from rules.warband import banner_of, own_warband, player_of, warband_of

Reference = int | str | None
"""A button names a battle by its id, the `battle` option by its number or its name."""


def battle_name(battle: Battle) -> str:
    name = f"{battle.id}: {battle.title}, {battle.versus}"
    return name if len(name) <= 100 else name[:99] + "…"


def battles_of(draft: Draft, warband: int, family: str | None = None) -> list[Battle]:
    """A warband's unfinished battles, oldest first."""
    return _of_family(draft.all(Battle, warband_label(warband)), family)


def _of_family(battles: list[Battle], family: str | None) -> list[Battle]:
    return [battle for battle in battles if family in (None, battle.family)]


def battle_names(draft: Draft, family: str | None = None) -> list[str]:
    """For autocomplete: the acting player's own first."""
    own = warband_of(draft, draft.player)
    battles = _of_family(draft.all(Battle), family)
    battles.sort(key=lambda battle: not (own and battle.side(own.id)))
    return [battle_name(as_named_now(draft, battle)) for battle in battles]


def battle_named(draft: Draft, reference: int | str) -> Battle:
    number = str(reference).partition(":")[0].strip(" #")
    if number.isascii() and number.isdecimal() and len(number) < 10:
        if battle := draft.find(Battle, int(number)):
            return battle
        raise Refusal(f"There is no battle {number}. /battle status lists those under way.")
    names = {battle_name(as_named_now(draft, each)): each for each in draft.all(Battle)}
    return names[named(str(reference), names, "battle", str)]


def own_battle(
    draft: Draft,
    reference: Reference = None,
    family: str | None = None,
    prefer: Callable[[Battle], bool] = lambda battle: battle.status is not Status.ARRANGED,
    fits: Callable[[Battle], bool] = lambda _: True,
    otherwise: str = "You have no battle under way. Begin one with /battle start.",
) -> Battle:
    """The unfinished battle that is named, else the acting player's only one.

    Of several, those that fit the command count first, then those preferred. A GM who is in none
    means any in the campaign. Its sides take their warbands' present names, so this is for queries
    and public actions. It checks no rights: `own_side` does.
    """
    if reference is not None:
        battle = battle_named(draft, reference)
        follow_renamings(draft, battle)
        if family not in (None, battle.family):
            raise Refusal(f"That command is not for battle {battle_name(battle)}.")
        require_unfinished(battle)
        return battle
    battles = _of_family(battles_in_reach(draft), family)
    fitting = list(filter(fits, battles))
    if draft.acts_as_gm and not fitting:
        everyones = _of_family(draft.all(Battle), family)
        battles, fitting = battles or everyones, list(filter(fits, everyones))
    if not battles:
        raise Refusal(otherwise)
    battles = fitting or battles
    battle = only(draft, list(filter(prefer, battles)) or battles)
    follow_renamings(draft, battle)
    return battle


def battles_in_reach(draft: Draft) -> list[Battle]:
    if draft.acts_as_gm:
        own = warband_of(draft, draft.player)
        return (battles_of(draft, own.id) if own else []) or draft.all(Battle)
    return battles_of(draft, own_warband(draft).id)


def only(draft: Draft, battles: list[Battle]) -> Battle:
    if len(battles) > 1:
        names = "; ".join(battle_name(as_named_now(draft, each)) for each in battles[:5])
        raise Refusal(
            f"That could mean {counted(len(battles), 'battle')} ({names}). "
            "Name one with the battle option."
        )
    return battles[0]


def require_unfinished(battle: Battle) -> None:
    if battle.is_over():
        how = f"{battle.result}. A GM can correct the winner with /battle settle"
        if battle.status is Status.CANCELLED:
            how = "it was cancelled. A GM can take that back with /gm undo"
        raise Refusal(f"Battle {battle.id} is over: {how}.")


def side_of_player(draft: Draft, battle: Battle) -> Side | None:
    own = warband_of(draft, draft.player)
    return battle.side(own.id) if own else None


def own_side(draft: Draft, battle: Battle) -> Side:
    """The acting player's side of a battle; for a GM, else the only one that he could play."""
    if side := side_of_player(draft, battle):
        return side
    playable = [side for side in battle.sides if _may_play(draft, player_of(draft, side.warband))]
    if len(playable) == 1:
        draft.player = player_of(draft, playable[0].warband)
        return playable[0]
    advice = " Name one of them with the player option." if draft.is_gm else ""
    advice = " Choose one of them with /gm play." if playable else advice
    names = listed(side.name for side in as_named_now(draft, battle).sides)
    raise Refusal(f"That is for the players of battle {battle.id}: {names}.{advice}")


def _may_play(draft: Draft, player: int) -> bool:
    return draft.acts_as_gm and (is_seat(player) or player == draft.sender)


def require_part_in(draft: Draft, battle: Battle) -> None:
    """Let one of its players go on, or a GM."""
    if not draft.acts_as_gm:
        own_side(draft, battle)


def players_of(draft: Draft, sides: Iterable[Side]) -> list[int]:
    return [player_of(draft, side.warband) for side in sides]


def by_gm(draft: Draft, battle: Battle, done: str) -> str:
    """The remark on a GM's ruling."""
    plays = draft.sender in players_of(draft, battle.sides)
    return f"{done} by a GM{', in their own game' * plays}."


def follow_renamings(draft: Draft, battle: Battle) -> None:
    for side in battle.sides:
        side.name = banner_of(draft, side.warband).name


def as_named_now(draft: Draft, battle: Battle) -> Battle:
    """A copy to show. Only an action that moves a battle on may change the stored one."""
    shown = battle.model_copy(deep=True)
    follow_renamings(draft, shown)
    return shown
