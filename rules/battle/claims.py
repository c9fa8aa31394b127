"""The objectives on a side's form: reading them as typed, and writing them back."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.battle.model import Battle, Claim, Side
from rules.battle.scenarios import Achiever, Objective
from rules.battle.tallies import entries, tally
from rules.core import Refusal, folded, multiple
from rules.core.typed import is_nothing, whole_number
from rules.warband import Kind, Warrior


def read_claims(
    battle: Battle,
    side: Side,
    objectives: Sequence[Objective],
    warriors: Mapping[str, Warrior],
    text: str,
) -> list[Claim]:
    """Read `Got through: Captain, Lads; Altars: 2`. A lone objective needs no name."""
    if is_nothing(text) or not text.strip():
        return []
    if not objectives:
        raise Refusal(f"{battle.title} has no objectives. Use experience or wyrdstone for extras.")
    by_name = {each.name: each for each in objectives}
    answers = [(objectives[0], text)]
    if len(objectives) > 1 or folded(text).startswith(folded(objectives[0].name)):
        typed = entries(text, by_name, "objective of this scenario", ";")
        answers = [(objective, tail.lstrip(": ") if tail else "1") for objective, tail in typed]
    claims, promised = [], {claim.objective: claim.award for claim in side.claims}
    for objective in objectives:
        met: Counter[int | None] = Counter()
        for answer in (answer for each, answer in answers if each is objective):
            for who, times in _achievers(objective, warriors, answer):
                met[who] += times
        if objective.sole and met.total():
            _require_sole(battle, side, objective, met.total())
        left = objective.most
        for who, typed_times in met.items():
            if times := min(typed_times, left, 1 if objective.once_each and who else left):
                name, award = objective.name, promised.get(objective.name, objective.award)
                claims.append(Claim(objective=name, award=award, warrior=who, times=times))
                left -= times
    return claims


def claims_not_asked(side: Side, objectives: Sequence[Objective]) -> list[Claim]:
    """Return those to objectives that have since left the book, which a new form must keep."""
    return [claim for claim in side.claims if all(claim.objective != o.name for o in objectives)]


def _achievers(
    objective: Objective, warriors: Mapping[str, Warrior], answer: str
) -> Iterator[tuple[int | None, int]]:
    if not answer or is_nothing(answer) or folded(answer) == "0":
        return
    if objective.by is Achiever.WARBAND:
        times = 1 if folded(answer) in ("yes", "x") else whole_number(answer)
        if times is None or times < 0:
            raise Refusal(f"“{objective.name}” takes yes, no or a number, and not “{answer}”.")
        yield None, times
        return
    for warrior, times in tally(answer, warriors, "warrior who fought"):
        if objective.by is Achiever.HERO and warrior.kind is Kind.HENCHMEN:
            raise Refusal(f"“{objective.name}” counts only for a hero, and not {warrior.name}.")
        yield warrior.id, times


def _require_sole(battle: Battle, side: Side, objective: Objective, times: int) -> None:
    once = f"“{objective.name}” counts once in a game"
    if times > 1:
        raise Refusal(f"{once}, and you have given {times}.")
    for enemy in battle.enemies_of(side):
        if any(claim.objective == objective.name for claim in enemy.claims):
            raise Refusal(f"{once}, and {enemy.name} have it on their form. They can correct that.")


def answer_to(objective: Objective, side: Side, names: Mapping[int, str]) -> str:
    """Write a side's claims to an objective, so that reading them back gives the same."""
    claims = [claim for claim in side.claims if claim.objective == objective.name]
    if claims and claims[0].warrior is None:
        return "yes" if objective.sole or objective.most == 1 else str(claims[0].times)
    times = {claim.warrior: claim.times for claim in claims}
    return ", ".join(multiple(name, times[id]) for id, name in names.items() if id in times)
