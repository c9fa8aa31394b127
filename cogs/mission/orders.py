"""A command for each order that the board's menus offer."""

from functools import partial

from cogs.kit import Cog, Option
from cogs.mission.commands import MISSION
from rules.mission import GiveOrder, SettleCombat, Verb, views
from rules.mission.combat import OUTCOMES

OUTCOME = Option(
    "From your own rules, to settle it at once", lambda _: [str(each.name) for each in OUTCOMES]
)
DICE = "To settle it at once on the house table: the attacker's D6, then the target's"


def _unit(verb: Verb, description: str = "Which unit") -> Option:
    return Option(description, partial(views.able_units, verb), ("battle",), required=True)


def _aim(verb: Verb, description: str) -> Option:
    return Option(description, partial(views.aims, verb), ("battle", "unit"), required=True)


class MissionOrdersCog(Cog):
    move = MISSION.runs(
        partial(GiveOrder, verb=Verb.MOVE),
        "Move a unit one slot",
        unit=_unit(Verb.MOVE),
        to=_aim(Verb.MOVE, "Where to"),
        dice=False,
    )
    switch = MISSION.runs(
        partial(GiveOrder, verb=Verb.SWITCH),
        "Swap a unit in reserve with one in a front slot",
        unit=_unit(Verb.SWITCH, "The unit in reserve"),
        target=_aim(Verb.SWITCH, "The unit that it relieves"),
        dice=False,
    )
    attack = MISSION.runs(
        partial(GiveOrder, verb=Verb.ATTACK),
        "Attack a unit in contact, or charge one",
        unit=_unit(Verb.ATTACK),
        target=_aim(Verb.ATTACK, "Which enemy"),
        outcome=OUTCOME,
        dice=DICE,
    )
    shoot = MISSION.runs(
        partial(GiveOrder, verb=Verb.SHOOT),
        "Shoot across an empty middle slot",
        unit=_unit(Verb.SHOOT),
        target=_aim(Verb.SHOOT, "Which enemy"),
        outcome=OUTCOME,
        dice=DICE,
    )
    support = MISSION.runs(
        partial(GiveOrder, verb=Verb.SUPPORT),
        "Give +1 from the reserve",
        unit=_unit(Verb.SUPPORT, "The unit in reserve"),
        target=_aim(Verb.SUPPORT, "Which friend"),
        dice=False,
    )
    pass_ = MISSION.runs(
        partial(GiveOrder, verb=Verb.PASS),
        "Hand a Scout marker to a friend; it costs no action",
        unit=_unit(Verb.PASS, "Its carrier"),
        target=_aim(Verb.PASS, "Which friend"),
        dice=False,
    )
    rally = MISSION.runs(
        partial(GiveOrder, verb=Verb.RALLY),
        "Have your commander rally a routed unit",
        target=Option(
            "The routed unit", partial(views.aims, Verb.RALLY), ("battle",), required=True
        ),
    )
    wait = MISSION.runs(
        partial(GiveOrder, verb=Verb.WAIT),
        "Give an action to your commander, who leaves it unused",
        dice=False,
    )
    assassinate = MISSION.runs(
        partial(GiveOrder, verb=Verb.ASSASSINATE),
        "Send the Benaudi Monks after the Shadow's leader",
    )
    combat = MISSION.runs(
        SettleCombat,
        "Enter the combat's outcome, or roll on the house table",
        outcome=Option(
            "From your own rules; without it, the bot rolls", views.outcome_names, ("battle",)
        ),
    )
