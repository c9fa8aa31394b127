"""Finding the Ambuscade that a command means, and who may act in it."""

from rules.ambush.model import AMBUSH, Ambuscade, Cache
from rules.battle import Battle, Reference, own_battle, require_part_in
from rules.battle.lookup import battle_named, only, side_of_player
from rules.core import Draft, Refusal
from rules.warband import player_of

_NONE = "You have no Ambuscade to play. One follows a successful /ambush bid."


def own_ambuscade(draft: Draft, reference: Reference) -> tuple[Battle, Ambuscade]:
    """The one that is named, else the acting player's; of several, the one that they defend."""

    def defends(battle: Battle) -> bool:
        return player_of(draft, draft.get(Ambuscade, battle.id).defender) == draft.player

    battle = own_battle(draft, reference, AMBUSH, prefer=defends, otherwise=_NONE)
    return battle, draft.get(Ambuscade, battle.id)


def open_cache(draft: Draft, reference: Reference) -> tuple[Battle, Ambuscade, Cache]:
    """A cache is open from its Ambuscade's start until the plunder is settled."""
    battles = [draft.get(Battle, cache.id) for cache in draft.all(Cache)]
    if reference is not None:
        battles = [each for each in battles if each is battle_named(draft, reference)]
    elif (own := [each for each in battles if side_of_player(draft, each)]) or not draft.is_gm:
        battles = own
    if not battles:
        own_ambuscade(draft, reference)  # refuses if there is none, or it is over
        raise Refusal("The Ambuscade has not begun. Begin it with /battle start.")
    battle = only(draft, [each for each in battles if not each.is_over()] or battles)
    require_part_in(draft, battle)
    return battle, draft.get(Ambuscade, battle.id), draft.get(Cache, battle.id)
