"""Loyalty benefits, which a GM gives out because the bot does not track loyalty."""

from typing import Literal

from rules.ambush.model import Reputation
from rules.core import Command, Draft, Event, Refusal, rule
from rules.warband import warband_named

Benefit = Literal["informants"]


class Grant(Command):
    tag = "ambush.grant"

    warband: str
    benefit: Benefit
    revoke: bool = False


class Granted(Event):
    tag = "ambush.granted"

    warband: str
    benefit: Benefit
    revoked: bool


@rule
def grant(draft: Draft, command: Grant) -> None:
    draft.require_gm("grant a benefit")
    warband = warband_named(draft, command.warband)
    reputation = draft.ensure(Reputation, warband.id)
    if command.revoke and not reputation.informants:
        raise Refusal(f"{warband.name} have no Informants to take away.")
    if reputation.informants and not command.revoke:
        raise Refusal(f"{warband.name} have Informants already. The revoke option takes them away.")
    reputation.informants = not command.revoke
    draft.announce(Granted(warband=warband.name, benefit=command.benefit, revoked=command.revoke))
