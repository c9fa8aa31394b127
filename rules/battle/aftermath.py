"""Handing each side's game over to its post-battle sequence."""

from collections import Counter

from rules.battle.awards import experience_won, pay_new_claims, shards_won
from rules.battle.model import Account, Battle, Side
from rules.battle.views import underdogs
from rules.core import Draft, Offer, Refusal, listed
from rules.postbattle import Aftermath, Foe, PostBattle, Step, collect_upkeep, opening_offers
from rules.postbattle.house_rules import ExperienceRules
from rules.postbattle.sequence import first_step, open_sequence, write_sequence
from rules.warband import Warband


def collect_old_upkeep(draft: Draft, battle: Battle) -> list[str]:
    sides = [side for side in battle.sides if side.took_part and Step.UPKEEP in battle.steps]
    warbands = [draft.get(Warband, side.warband) for side in sides]
    return [fate for warband in warbands for fate in collect_upkeep(draft, warband)]


def open_sequences(draft: Draft, battle: Battle) -> None:
    for side in battle.sides:
        if side.took_part:
            warband = draft.get(Warband, side.warband)
            warband.wyrdstone += shards_won(battle, side)
            # Release 1.1 kept no names as a game began.
            names = {each.id: each.name for each in warband.warriors if each.id in side.fielded}
            side.names = names | side.names
            side.sequence = open_sequence(draft, warband, _aftermath(draft, battle, side)).id


def battle_before(draft: Draft, sequence: PostBattle) -> Battle | None:
    kind, _, id = sequence.aftermath.origin.partition(":")
    return draft.get(Battle, int(id)) if kind == Battle.tag else None


def first_steps(draft: Draft, sides: list[Side]) -> list[Offer]:
    offers = []
    for side in sides:
        if sequence := untouched_sequence(draft, side):
            is_known = side.has_said_who_fell
            offers += opening_offers(draft, sequence) if is_known else [first_step(draft, sequence)]
    return offers


def untouched_sequence(draft: Draft, side: Side) -> PostBattle | None:
    """The side's sequence, as long as none of it has been played."""
    sequence = draft.find(PostBattle, side.sequence) if side.sequence else None
    if sequence is None or Step.EXPERIENCE not in sequence.left:
        return None
    return sequence if sequence.unrolled == sequence.aftermath.out_of_action else None


def require_amendable(draft: Draft, side: Side) -> PostBattle:
    if sequence := untouched_sequence(draft, side):
        return sequence
    raise Refusal(
        f"The form of {side.name} is closed, because their injuries or experience have been "
        "rolled. A GM can /gm undo that, or you can correct the roster with /warband edit."
    )


def amend(draft: Draft, battle: Battle, side: Side, account: Account) -> None:
    """Take a form after the confirmation, as if it had come before."""
    old, warband = require_amendable(draft, side), draft.get(Warband, side.warband)
    paid, claims = [shards_won(battle, each) for each in battle.sides], side.claims
    side.account = account
    for each, had in zip(battle.sides, paid, strict=True):
        holder, change = draft.get(Warband, each.warband), shards_won(battle, each) - had
        if holder is warband and holder.wyrdstone + change < 0:
            raise Refusal(
                f"{warband.name} no longer hold the wyrdstone that this would take back. "
                "Ask a GM to /gm adjust it."
            )
        holder.wyrdstone = max(holder.wyrdstone + change, 0)
    pay_new_claims(draft, battle, side, claims)
    _rewrite(draft, battle, side, old)
    for other in battle.enemies_of(side):
        sequence = untouched_sequence(draft, other)
        if sequence and sequence.aftermath.out_of_action != battle.out_of_action(other):
            _rewrite(draft, battle, other, sequence)
        elif other.sequence and (sequence := draft.find(PostBattle, other.sequence)):
            sequence.aftermath.taken_out_by = taken_out_by(battle, other)


def _rewrite(draft: Draft, battle: Battle, side: Side, old: PostBattle) -> None:
    warband = draft.get(Warband, side.warband)
    write_sequence(draft, old.id, warband, _aftermath(draft, battle, side)).leader = old.leader


def taken_out_by(battle: Battle, victims: Side) -> dict[int, Foe]:
    """What the other sides' forms say."""
    return {
        takedown.victim: Foe(warband=side.warband, warrior=takedown.hero)
        for side in battle.sides
        for takedown in (side.account.takedowns if side.account else ())
        if takedown.warband == victims.warband and takedown.victim is not None
    }


def _aftermath(draft: Draft, battle: Battle, side: Side) -> Aftermath:
    account = side.account or Account()
    enemies = battle.enemies_of(side)
    per_kill = draft.rules_of(ExperienceRules).kill
    experience = Counter([takedown.hero for takedown in account.takedowns] * per_kill)
    experience.update(account.experience)
    experience.update(side.awards)
    experience.update(experience_won(side))
    return Aftermath(
        title=f"{battle.title} against {listed(enemy.name for enemy in enemies)}",
        steps=battle.steps,
        origin=battle.origin,
        fought=[warrior for warrior, models in side.fielded.items() if models],
        out_of_action=battle.out_of_action(side),
        taken_out_by=taken_out_by(battle, side),
        experience=dict(experience),
        won=side.warband in battle.winners,
        underdog=underdogs(battle, draft)[side.warband],
        enemies=[enemy.warband for enemy in enemies],
    )
