"""Experience thresholds, and the advances that they bring."""

from rules.catalogue import WarriorType
from rules.core import Draft, Hook, checked_name, folded, listed
from rules.effects import Amount, Change, Do, Either, Gain, Row, Verb, table_called
from rules.effects.model import XP
from rules.postbattle.changes import alter
from rules.postbattle.clerk import MOST_OPTIONS, Answer, Clerk, Options, Question
from rules.postbattle.interpreter import Subject, befalls
from rules.postbattle.learning import NewSkill, SkillLists
from rules.postbattle.peoples import can_raise, earns_experience
from rules.warband import STATS, Kind, Stat, Warband, Warrior, roster_changed
from rules.warband.hire import taken_names
from rules.warband.listed import entry_of, most_heroes
from rules.warband.naming import offered_names
from rules.warband.roster import add_warrior, free_name
from rules.warband.traits import Trait

before_promotion: Hook[[Draft, Warband, Warrior, int]] = Hook()
"""One of this group is about to become a hero, under that id."""

HERO_THRESHOLDS = (2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
HENCHMAN_THRESHOLDS = (2, 5, 9, 14)

Stats = tuple[Stat, ...]

_ROLL_AGAIN = "again"


def add_experience(warrior: Warrior, points: int) -> int:
    """Returns how many advances that earns."""
    warrior.experience += points
    return advances_between(warrior, warrior.experience - points, warrior.experience)


def advances_between(warrior: Warrior, low: int, high: int) -> int:
    return sum(low < point <= high for point in advance_points(warrior))


def advance_points(warrior: Warrior) -> list[int]:
    """Return the experience at which each of his advances is due."""
    track = HERO_THRESHOLDS if warrior.kind is Kind.HERO else HENCHMAN_THRESHOLDS
    pace = 2 if Trait.SLOW_WITTED in warrior.traits else 1
    return [threshold * pace for threshold in track]


def award(clerk: Clerk, warrior: Warrior, points: int) -> None:
    """Experience from an injury or a find. Its advances wait, to keep typed dice in order."""
    if earns_experience(warrior):
        for _ in range(add_experience(warrior, points)):
            clerk.ask(AdvanceDue(warrior=warrior.id))
        clerk.say(f"{warrior.name}: +{points} XP, now {warrior.experience}.")


def advance(clerk: Clerk, warrior: Warrior) -> None:
    if warrior.kind is Kind.HENCHMEN:
        _advance_group(clerk, warrior, _has_room_for_hero(clerk.draft, clerk.warband))
    else:
        _advance_hero(clerk, warrior)


def _open(warband: Warband, warrior: Warrior, stats: Stats) -> Stats:
    return tuple(stat for stat in stats if can_raise(warband, warrior, stat))


def _has_room_for_hero(draft: Draft, warband: Warband) -> bool:
    return len(warband.of_kind(Kind.HERO)) < most_heroes(draft, warband)


def _increases(row: Row) -> Stats:
    """The characteristics that a row may raise."""
    pairs = (stat for each in row.effects if isinstance(each, Either) for stat in each.stats)
    return *pairs, *(each.stat for each in row.effects if isinstance(each, Change) and each.by > 0)


def _is_used_up(warband: Warband, warrior: Warrior, row: Row) -> bool:
    return bool(_increases(row)) and not _open(warband, warrior, _increases(row))


def _advance_hero(clerk: Clerk, hero: Warrior) -> None:
    table = table_called(clerk.draft, "hero_advances")
    row = table.row(table.throw(clerk.draft.dice, f"{hero.name}: advance")[1])
    if not _is_used_up(clerk.warband, hero, row):
        Subject(clerk, hero).apply(table, row)
    elif others := _open(clerk.warband, hero, STATS):
        _raise_one_of(clerk, hero, others)
    else:
        _offer_a_skill(clerk, hero)


def _advance_group(clerk: Clerk, group: Warrior, talent: bool) -> None:
    def counts(row: Row) -> bool:
        if Do(Verb.PROMOTION) in row.effects:
            return talent
        return not _is_used_up(clerk.warband, group, row)

    table = table_called(clerk.draft, "henchman_advances")
    if any(map(counts, table.rows)):
        Subject(clerk, group).roll_on(table, "advance", counts)
    else:
        clerk.say(f"{group.name} can improve no further.")


@befalls(XP)
def _experience(subject: Subject, warrior: Warrior, effect: Gain) -> None:
    points = subject.roll(effect.amount, "Experience")
    if effect.sign > 0:
        award(subject.clerk, warrior, points)
    else:
        warrior.experience = max(warrior.experience - points, 0)
        subject.say(f"−{points} XP, now {warrior.experience}")


@befalls(Either)
def _either(subject: Subject, warrior: Warrior, effect: Either) -> None:
    stats = _open(subject.clerk.warband, warrior, effect.stats)
    if stats and effect.rolled:
        rolled = effect.stats[subject.roll(Amount(1), listed(effect.stats, "or")) > 3]
        stats = (rolled,) if rolled in stats else stats
    if stats:
        _raise_one_of(subject.clerk, warrior, stats)
    else:
        subject.say(f"{listed(effect.stats)} can rise no further")


@befalls(Verb.NEW_SKILL)
def _new_skill(subject: Subject, warrior: Warrior, effect: Do) -> None:
    _offer_a_skill(subject.clerk, warrior)


@befalls(Verb.PROMOTION)
def _promotion(subject: Subject, group: Warrior, effect: Do) -> None:
    subject.clerk.ask(Promotion(warrior=group.id))


def _offer_a_skill(clerk: Clerk, warrior: Warrior) -> None:
    clerk.say(f"{warrior.name}: a new skill.")
    clerk.ask(NewSkill(warrior=warrior.id))


def _raise_one_of(clerk: Clerk, warrior: Warrior, stats: Stats) -> None:
    if len(stats) == 1:
        clerk.say(f"{warrior.name}: {alter(warrior, stats[0], 1)}.")
    else:
        clerk.say(f"{warrior.name}: +1 {listed(stats, 'or')}.")
        clerk.ask(Increase(warrior=warrior.id, stats=stats))


def _roll_again(warrior: Warrior) -> list[Answer]:
    """For a result that an earlier answer has since used up."""
    return [Answer(key=_ROLL_AGAIN, label=f"{warrior.name}: roll again")]


class AdvanceDue(Question):
    tag = "advance"
    topic = "advance"
    wording = "Roll an advance for {}."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        return [Answer(key="roll", label=f"{self.about(warband).name}: roll the advance")]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        advance(clerk, self.about(clerk.warband))


class Increase(Question):
    tag = "increase"
    topic = "advance"
    wording = "Choose the increase for {}."

    stats: Stats

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        warrior = self.about(warband)
        return [
            Answer(key=stat, label=f"{warrior.name}: +1 {stat}")
            for stat in _open(warband, warrior, self.stats)
        ] or _roll_again(warrior)

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        warrior = self.about(clerk.warband)
        if key == _ROLL_AGAIN:
            advance(clerk, warrior)
        else:
            _raise_one_of(clerk, warrior, tuple(stat for stat in STATS if stat == key))


class Promotion(Question):
    tag = "promotion"
    topic = "advance"
    wording = "One of {} becomes a hero, and needs a name."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        group = self.about(warband)
        if group.kind is not Kind.HENCHMEN or not _has_room_for_hero(draft, warband):
            return _roll_again(group)
        return [Answer(key="promote", label=f"{group.name}: promote one", asks="The hero's name")]

    def options(self, draft: Draft, warband: Warband) -> list[Options]:
        entry = entry_of(draft, warband, self.about(warband))
        if not isinstance(entry, WarriorType):
            return []
        names = offered_names(entry.model_copy(update={"kind": "hero"}), warband.name)
        taken = taken_names(draft, warband)
        free = [name for name in names if folded(name) not in taken][:MOST_OPTIONS]
        return (
            [Options(label="A name", choices=dict.fromkeys(free, ""), is_free=True)] if free else []
        )

    def sequel(self) -> Question:
        return SkillLists()

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        group = self.about(clerk.warband)
        if key == _ROLL_AGAIN:
            advance(clerk, group)
            return
        name = checked_name(typed)
        clerk.say(f"{name} of {group.name} is now a hero, with {group.experience} XP.")
        hero = _promote(clerk, group, name)
        clerk.ask(SkillLists(warrior=hero.id))
        _advance_hero(clerk, hero)
        if hero is not group:
            _advance_group(clerk, group, talent=False)


def _promote(clerk: Clerk, group: Warrior, name: str) -> Warrior:
    draft, warband = clerk.draft, clerk.warband
    if group.count == 1:
        # He keeps his place, and with it any further advance that the group has earned.
        group.name, group.kind = free_name(warband, name, group), Kind.HERO
        warband.leader = warband.leader or group.id
        roster_changed(draft, warband)
        return group
    group.count -= 1
    hero = group.model_copy(deep=True)
    hero.name, hero.kind, hero.count = name, Kind.HERO, 1
    hero.absences = group.absences[group.count :]
    del group.absences[group.count :]
    before_promotion(draft, warband, group, warband.last_warrior + 1)
    return add_warrior(draft, warband, hero)
