"""Opening a sequence, what it still has to do, and closing it."""

from collections.abc import Callable, Iterable

from rules.core import Draft, Hook, Offer, Refusal, limits, listed, warband_label
from rules.postbattle.clerk import Pending, pending_for
from rules.postbattle.commands import Explore, GainExperience, RollInjuries, ShowSequence
from rules.postbattle.model import LOOT_AND_TRADE, TRADE, Aftermath, PostBattle, Step
from rules.postbattle.peoples import Faction, faction_of
from rules.warband import Kind, Warband, Warrior, banner_of, own_warband
from rules.warband.traits import WarbandTrait

injuries_settled: Hook[[Draft, Warband, Aftermath]] = Hook()
"""The last injury of a game is rolled and any pit fight over, or the step has passed idle."""

leader_lost: Hook[[Draft, Warband, Warband, Aftermath]] = Hook()
"""The first warband's leader was killed or captured by the second."""

TUNNELS = WarbandTrait.TUNNELS.note
GRAVE_ROBBERS = WarbandTrait.GRAVE_ROBBERS.note

IN_TURN = (Step.INJURIES, Step.EXPERIENCE, Step.EXPLORE)  # each waits for the one before


def open_sequence(draft: Draft, warband: Warband, aftermath: Aftermath) -> PostBattle:
    """It announces nothing: put `first_step` on the game's own card.

    An older sequence keeps all that it is owed. Only trade that was open to it and left unused
    lapses, and only when this one brings trade of its own.
    """
    if Step.SELL in aftermath.steps:
        for older in sequences_of(draft, warband):
            if step_due(warband, older) is None and not holding(draft, older, Step.EXPLORE):
                end_trade(draft, older)
    for trait in traits_in_play(draft, warband, aftermath.enemies):
        warband.lose(trait)
    return write_sequence(draft, draft.next_id(PostBattle), warband, aftermath)


def write_sequence(draft: Draft, id: int, warband: Warband, aftermath: Aftermath) -> PostBattle:
    """Under the id of a sequence that nobody has begun, this corrects it."""
    hurt = {id: models for id, models in aftermath.out_of_action.items() if models}
    standing = [hero for hero in warband.of_kind(Kind.HERO) if hero.id not in hurt]
    hired = [each.id for each in warband.warriors if _is_paid(each) and each.id in aftermath.fought]
    return draft.add(
        PostBattle(
            id=id,
            warband=warband.id,
            aftermath=aftermath,
            left=[step for step in aftermath.steps if hired or step is not Step.UPKEEP],
            leader=warband.leader,
            unrolled=hurt,
            explorers=[hero.id for hero in standing if hero.id in aftermath.fought],
            searchers=[hero.id for hero in standing if hero.present],
            unpaid=hired if Step.UPKEEP in aftermath.steps else [],
        )
    )


def open_loot(draft: Draft, warband: Warband, title: str, dice: int) -> PostBattle:
    """Turf War's loot and trade. The player adds any slaves to these dice."""
    aftermath = Aftermath(title=title, steps=LOOT_AND_TRADE, loot_dice=dice)
    return open_sequence(draft, warband, aftermath)


def first_step(draft: Draft, sequence: PostBattle) -> Offer:
    """A button that names the warband, so that several can share a card."""
    warband = draft.get(Warband, sequence.warband)
    name = warband.name
    if sequence.unrolled:
        return Offer(label=f"Injuries: {name}", command=RollInjuries(sequence=sequence.id))
    if Step.EXPERIENCE in sequence.left:
        return Offer(label=f"Experience: {name}", command=GainExperience(sequence=sequence.id))
    if warband.slaves:
        # Rolling at once would take away the choice of spending them.
        show = ShowSequence(warband=sequence.warband, sequence=sequence.id)
        return Offer(label=f"Loot: {name}", command=show)
    return Offer(label=f"Loot: {name}", command=Explore(sequence=sequence.id))


def injuries_owed(draft: Draft, warband: Warband) -> bool:
    return any(
        sequence.unrolled or holding(draft, sequence, Step.INJURIES)
        for sequence in sequences_of(draft, warband)
    )


def require_injuries_rolled(draft: Draft, warband: Warband) -> None:
    """Refuse a new game while injuries are owed, or far too much else is."""
    if len(draft.ids(PostBattle, warband_label(warband.id))) >= limits.SEQUENCES:
        raise Refusal(
            f"{warband.name} have too many post-battle sequences open: "
            f"the limit is {limits.SEQUENCES}. Finish some first."
        )
    if injuries_owed(draft, warband):
        raise Refusal(
            f"{warband.name} still have injuries to settle from their last game. "
            "Their player or a GM does that with /postbattle injuries.",
            Offer(label="Show what is owed", command=ShowSequence(warband=warband.id)),
        )


def sequences_of(draft: Draft, warband: Warband) -> list[PostBattle]:
    return draft.all(PostBattle, warband_label(warband.id))


def on_roster(warband: Warband, ids: list[int]) -> list[Warrior]:
    return [warrior for warrior in warband.warriors if warrior.id in ids]


def names_among(draft: Draft, ids: Callable[[PostBattle], Iterable[int]]) -> list[str]:
    """For autocomplete: the acting player's warriors whom any of their sequences lists."""
    warband = own_warband(draft)
    listed_ids = [id for sequence in sequences_of(draft, warband) for id in ids(sequence)]
    return [warrior.name for warrior in on_roster(warband, listed_ids)]


def title_of(draft: Draft, sequence: PostBattle) -> str:
    """Return what to call its game, with its battle's number if another is called the same."""
    title, origin = _title(draft, sequence), sequence.aftermath.origin
    others = draft.all(PostBattle, warband_label(sequence.warband))
    if origin and any(each is not sequence and _title(draft, each) == title for each in others):
        return f"{origin.replace(':', ' ')}, {title}"
    return title


def _title(draft: Draft, sequence: PostBattle) -> str:
    """Return its title, with the enemies under the names that they have now."""
    title, enemies = sequence.aftermath.title, sequence.aftermath.enemies
    game, *against = title.split(" against ")
    if len(against) != 1 or not enemies:
        return title
    return f"{game} against {listed(banner_of(draft, id).name for id in enemies)}"


def holding(draft: Draft, sequence: PostBattle, step: Step) -> list[Pending]:
    """The questions that keep a step from being over."""
    return [
        pending
        for pending in pending_for(draft, sequence.warband)
        if pending.sequence == sequence.id and pending.question.holds is step
    ]


def has_work(warband: Warband, sequence: PostBattle, step: Step) -> bool:
    """A step without any passes by itself."""
    aftermath = sequence.aftermath
    if step not in sequence.left:
        return False
    match step:
        case Step.INJURIES:
            return bool(sequence.unrolled)
        case Step.EXPERIENCE:
            return bool(on_roster(warband, aftermath.fought))
        case Step.EXPLORE:
            return bool(
                sequence.explorers or aftermath.won or aftermath.loot_dice or warband.slaves
            )
        case Step.SELL:
            return warband.wyrdstone > 0
        case Step.UPKEEP:
            return bool(on_roster(warband, sequence.unpaid))
        case Step.VETERANS:
            seasoned = any(group.experience for group in warband.of_kind(Kind.HENCHMEN))
            return seasoned and sequence.veterans is None
        case Step.RARE:
            return bool(on_roster(warband, sequence.searchers))


def step_due(warband: Warband, sequence: PostBattle) -> Step | None:
    """The step that all later ones are waiting for."""
    return next((step for step in IN_TURN if has_work(warband, sequence, step)), None)


def strike_steps(sequence: PostBattle, *steps: Step) -> None:
    sequence.left = [step for step in sequence.left if step not in steps]


def end_trade(draft: Draft, sequence: PostBattle) -> None:
    for unbought in holding(draft, sequence, Step.RARE):
        draft.remove(unbought)
    strike_steps(sequence, Step.EXPERIENCE, Step.EXPLORE, *TRADE)
    sequence.veterans = None
    tidy(draft, sequence)


def tidy(draft: Draft, sequence: PostBattle) -> None:
    """Close the injuries, the upkeep and the whole sequence once nothing is left of them."""
    warband, aftermath = draft.get(Warband, sequence.warband), sequence.aftermath
    healed = not (sequence.unrolled or holding(draft, sequence, Step.INJURIES))
    settled = healed and Step.INJURIES in sequence.left
    if settled:
        strike_steps(sequence, Step.INJURIES)
    if not has_work(warband, sequence, Step.UPKEEP):
        strike_steps(sequence, Step.UPKEEP)
    if not sequence.left:
        draft.remove(sequence)
    if settled:
        injuries_settled(draft, warband, aftermath)


def _is_paid(warrior: Warrior) -> bool:
    if warrior.kind is Kind.HIRED_SWORD:
        return warrior.upkeep != 0
    return warrior.kind is Kind.DRAMATIS_PERSONAE and bool(warrior.upkeep)


def traits_in_play(draft: Draft, warband: Warband, enemies: list[int]) -> list[WarbandTrait]:
    """Return the traits that a game against these warbands uses up."""
    factions = [faction_of(draft.get(Warband, id)) for id in enemies]
    applies = {
        WarbandTrait.TUNNELS: bool(factions),
        WarbandTrait.GRAVE_ROBBERS: Faction.ZEALOTS in factions,
    }
    return [trait for trait, holds in applies.items() if holds and trait in warband.traits]


def drop_questions_about_the_gone(draft: Draft, warband: Warband) -> None:
    for pending in pending_for(draft, warband.id):
        question = pending.question
        if pending.warband != warband.id or not question.warrior:
            continue
        if warband.warrior(question.warrior) is None:
            draft.remove(pending)
            if question.holds and (sequence := draft.find(PostBattle, pending.sequence or 0)):
                tidy(draft, sequence)


def drop_everything(draft: Draft, warband: Warband) -> None:
    for pending in pending_for(draft, warband.id):
        if pending.warband == warband.id:
            draft.remove(pending)
    for sequence in sequences_of(draft, warband):
        sequence.unrolled.clear()
        sequence.left = [step for step in sequence.left if step is Step.INJURIES]
        tidy(draft, sequence)
