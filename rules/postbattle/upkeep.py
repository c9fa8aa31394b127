"""Hired swords are paid after each battle, or they leave."""

from rules.core import Draft, Refusal, ask_first, listed, named, rule
from rules.core.asking import HOW_TO_UNDO
from rules.postbattle.clerk import Clerk
from rules.postbattle.commands import PayUpkeep
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.prices import upkeep_of
from rules.postbattle.sequence import names_among, on_roster, sequences_of, tidy
from rules.postbattle.steps import NAMES, begin, conclude
from rules.warband import Warband, Warrior, purse_of, spend, strike_off, take


@rule
def pay_upkeep(draft: Draft, command: PayUpkeep) -> None:
    clerk, sequence = begin(draft, command, Step.UPKEEP)
    hired = on_roster(clerk.warband, sequence.unpaid)
    if command.dismiss:
        _let_go(clerk, named(command.dismiss, hired, "hired sword with upkeep due"))
    elif command.leaver:
        if not (leaver := next((each for each in hired if each.id == command.leaver), None)):
            raise Refusal("That hired sword has already left.")
        loss = f"{leaver.name} leaves for good, with all experience. Only a GM can undo it."
        ask_first(draft, command, loss, f"Let {leaver.name} go")
        _let_go(clerk, leaver)
    else:
        _pay(clerk, hired)
        sequence.unpaid = []
    conclude(clerk, sequence, NAMES[Step.UPKEEP])


def _let_go(clerk: Clerk, sword: Warrior) -> None:
    strike_off(clerk.draft, clerk.warband, sword)
    clerk.say(f"{sword.name} goes unpaid, and leaves. {HOW_TO_UNDO}")


def _pay(clerk: Clerk, hired: list[Warrior]) -> None:
    draft = clerk.draft
    if unknown := [each.name for each in hired if upkeep_of(each) is None]:
        raise Refusal(
            f"The roster gives no upkeep for {listed(unknown)}. "
            "Enter it with /warband edit upkeep, then pay."
        )
    fees = {each.name: upkeep_of(each) or 0 for each in hired}
    spend(draft, clerk.warband, sum(fees.values()), f"Upkeep of {listed(fees)}")
    paid = [f"{name} is paid {draft.money(fee)}." for name, fee in fees.items()]
    clerk.say("\n".join(paid) or "No hired sword is left to pay.")


def _overdue(draft: Draft, warband: Warband) -> list[tuple[PostBattle, Warrior, int]]:
    """Known fees that could have been paid by now, as their game's experience is taken."""
    return [
        (sequence, sword, fee)
        for sequence in sequences_of(draft, warband)
        if Step.EXPERIENCE not in sequence.left
        for sword in on_roster(warband, sequence.unpaid)
        if (fee := upkeep_of(sword)) is not None
    ]


def collect_upkeep(draft: Draft, warband: Warband) -> list[str]:
    """After another battle they wait no longer. Returns what became of each."""
    fates = []
    while due := _overdue(draft, warband):
        sequence, sword, fee = due[0]
        sequence.unpaid.remove(sword.id)
        if fee <= purse_of(draft, warband).gold:
            take(draft, warband, fee, f"Upkeep of {sword.name}")
            fates.append(f"{warband.name} pay {sword.name} the {draft.money(fee)} still owed.")
        else:
            strike_off(draft, warband, sword)
            fates.append(f"{sword.name} was never paid, and leaves {warband.name}.")
        tidy(draft, sequence)
    return fates


def unpaid_names(draft: Draft) -> list[str]:
    return names_among(draft, lambda sequence: sequence.unpaid)
