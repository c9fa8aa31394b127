"""Hatreds: making them, putting them in words, and linking written ones to a warband."""

from collections.abc import Iterator

from rules.core import Draft, folded
from rules.warband.lookup import warbands
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.traits import Hated, Hatred


def hatred_of(enemy: Warband, of: Hated, warrior: Warrior | None = None) -> Hatred:
    words = {
        Hated.WARRIOR: f"{warrior.name if warrior else 'a warrior'} of {enemy.name}",
        Hated.CULPRIT: f"whoever of {enemy.name} struck him down (their leader if a henchman)",
        Hated.LEADER: f"the leader of {enemy.name}",
        Hated.WARBAND: enemy.name,
        Hated.FACTION: f"all {enemy.faction or f'warbands like {enemy.name}'}",
    }[of]
    hated = warrior.id if warrior and of is Hated.WARRIOR else None
    return Hatred(words=words, of=of, warband=enemy.id, warrior=hated)


def whom(draft: Draft, hatred: Hatred) -> str:
    """Say who is hated, by their present names."""
    enemy = draft.find(Warband, hatred.warband) if hatred.warband else None
    if enemy is None:
        return hatred.words
    warrior = enemy.warrior(hatred.warrior)
    is_gone = hatred.warrior and not warrior
    return hatred.words if is_gone else hatred_of(enemy, hatred.of, warrior).words


def with_present_names(draft: Draft, warband: Warband) -> Warband:
    """Return the warband for showing: if it has hatreds, a copy with their words up to date."""
    if any(warrior.hatreds for warrior in warband.warriors):
        warband = warband.model_copy(deep=True)
        for warrior in warband.warriors:
            for hatred in warrior.hatreds:
                warrior.drop_notes_on(hatred)  # they may hold a former name
                hatred.words = whom(draft, hatred)
    return warband


def possible_hatreds(draft: Draft, warband: Warband) -> Iterator[Hatred]:
    for enemy in warbands(draft):
        if enemy.id != warband.id:
            yield from (hatred_of(enemy, of) for of in Hated if of is not Hated.WARRIOR)
            for warrior in enemy.warriors:
                if warrior.kind is not Kind.HENCHMEN:
                    yield hatred_of(enemy, Hated.WARRIOR, warrior)


def link_hatreds(draft: Draft, *haters: Warband) -> None:
    """Point hatreds that are only words at whoever goes by those words. Call it before a rename."""
    for warband in haters:
        warriors = [w for w in warband.warriors if any(not each.warband for each in w.hatreds)]
        if not warriors:
            continue
        known = {folded(each.words): each for each in possible_hatreds(draft, warband)}
        for warrior in warriors:
            written, warrior.hatreds = warrior.hatreds, []
            for each in written:
                warrior.hate(each if each.warband else known.get(folded(each.words), each))
