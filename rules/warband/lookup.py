"""Finding the warband or warrior that a command means, and who may act for it."""

from rules.core import Draft, Refusal, named, player_label
from rules.core.document import Glance
from rules.warband.model import NPC, Kind, Warband, Warrior, name_label


def warbands(draft: Draft) -> list[Warband]:
    """Those still in the campaign."""
    return [warband for warband in draft.all(Warband) if not warband.retired]


def player_warbands(draft: Draft) -> list[Warband]:
    """Those that are waited for, paired and ranked: all but the GM's."""
    return [warband for warband in warbands(draft) if not warband.is_npc]


def npcs(draft: Draft) -> list[Warband]:
    return draft.all(Warband, NPC)


def warband_of(draft: Draft, player: int) -> Warband | None:
    return next(iter(draft.all(Warband, player_label(player))), None)


class Banner(Glance):
    """Who a warband is, for commands that have no need of its roster."""

    of = Warband

    name: str
    player: int


def banner_of(draft: Draft, warband: int) -> Banner:
    return draft.get(Banner, warband)


def player_of(draft: Draft, warband: int) -> int:
    return banner_of(draft, warband).player


def own_warband(draft: Draft, id: int | None = None) -> Warband:
    """The acting player's warband; or the one a button names, if it is theirs or they are a GM."""
    if id is not None:
        warband = draft.get(Warband, id)
        if warband.retired:
            raise Refusal(f"{warband.name} have retired.")
        draft.act_as(warband.player, f"Only the player of {warband.name}, or a GM, can do that.")
        return warband
    if found := warband_of(draft, draft.player):
        return found
    who = "You have" if draft.player == draft.sender else "That player has"
    can_play = draft.acts_as_gm and draft.ids(Warband, NPC)
    advice = " To play one of the GMs' warbands, choose it with /gm play." if can_play else ""
    raise Refusal(
        f"{who} no warband in {draft.charter.name}. "
        f"Found one with /warband create, or bring one with /warband import.{advice}"
    )


def warband_named(draft: Draft, name: str) -> Warband:
    return named(name, draft.all(Warband, name_label(name)) or warbands(draft), "warband")


def warrior_named(warband: Warband, name: str) -> Warrior:
    return named(name, warband.warriors, f"warrior of {warband.name}")


def warband_names(draft: Draft) -> list[str]:
    return [warband.name for warband in warbands(draft)]


def rival_names(draft: Draft) -> list[str]:
    return [warband.name for warband in warbands(draft) if warband.player != draft.player]


def warrior_names(draft: Draft) -> list[str]:
    return [warrior.name for warrior in own_warband(draft).warriors]


def hero_names(draft: Draft) -> list[str]:
    return [hero.name for hero in own_warband(draft).of_kind(Kind.HERO)]
