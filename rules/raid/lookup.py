"""Finding the raid that a command means, and who may act in it."""

from rules.core import (
    Command,
    Draft,
    Live,
    Offer,
    Query,
    Refusal,
    listed,
    player_label,
    take_step,
    warband_label,
)
from rules.core.draft import SceneEvent
from rules.raid.house_rules import RaidRules
from rules.raid.model import Raid
from rules.warband import Warband, banner_of, warband_named


class InRaid(Command):
    """A button names its raid and step; a slash command means the sender's raid as it stands."""

    raid: int | None = None
    step: int | None = None


class ShowRaid(Query):
    tag = "raid.status"

    raid: int | None = None
    warband: str | None = None


class RaidEvent(SceneEvent):
    """An event of a raid. Its card ends with how the raid stands and what can be done next."""

    raid: Raid
    raiders: str = ""
    jewellery_price: int = 0

    def set_scene(self, draft: Draft) -> None:
        self.raiders = banner_of(draft, self.raid.warband).name
        self.jewellery_price = draft.rules_of(RaidRules).gold_per_jewellery

    def live(self) -> Live:
        return Live(self.raid.game, ends=self.raid.over)


def raid_of(draft: Draft, warband: int) -> Raid | None:
    return next(iter(draft.all(Raid, warband_label(warband))), None)


def find_raid(
    draft: Draft,
    id: int | None,
    warband: str | None = None,
    *,
    as_townsfolk: bool = False,
    offer: type[InRaid | ShowRaid] = ShowRaid,
) -> Raid:
    """The raid that is named, else the acting player's own, else the only one there is.

    If there are several, the refusal has the `offer` for each.
    """
    if id is not None:
        raid = draft.get(Raid, id)
        if raid.over:
            raise Refusal("That raid is over. /warband show has what it brought.")
        return raid
    if warband is not None:
        raiders = warband_named(draft, warband)
        if found := raid_of(draft, raiders.id):
            return found
        raise Refusal(f"{raiders.name} are not on a raid.")
    player = player_label(draft.player)
    own = next((raid_of(draft, id) for id in draft.ids(Warband, player)), None)
    if own and not (as_townsfolk and draft.all(Raid, player)):
        return own
    raids = draft.all(Raid, player) or draft.all(Raid)
    if len(raids) == 1:
        return raids[0]
    if not raids:
        raise Refusal("No raid is under way. Begin one with /raid start.")
    names = [banner_of(draft, raid.warband).name for raid in raids]
    raise Refusal(
        f"{listed(names)} are each on a raid. Which do you mean?",
        *(
            Offer(label=name, command=offer(raid=raid.id))
            for raid, name in zip(raids, names, strict=True)
        ),
    )


def require_raider(draft: Draft, raid: Raid) -> None:
    warband = banner_of(draft, raid.warband)
    draft.act_as(
        warband.player,
        f"That is for the player of {warband.name}, whose raid this is, or a GM. "
        "Begin your own with /raid start.",
    )


def offer_to_show(raid: Raid) -> Offer:
    return Offer(label="Show the raid", command=ShowRaid(raid=raid.id))


def move_on(draft: Draft, raid: Raid, command: InRaid) -> None:
    offers = [] if command.step is None else [offer_to_show(raid)]
    take_step(draft, raid, command.step, *offers)


def raiders_step(draft: Draft, command: InRaid) -> Raid:
    """The raid in which the raider, or a GM for them, now acts."""
    raid = find_raid(draft, command.raid)
    require_raider(draft, raid)
    move_on(draft, raid, command)
    return raid
