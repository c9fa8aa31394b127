"""What the fighting on the table costs each side: captives, casualties and surrenders."""

from collections import Counter

from pydantic import Field

from rules.core import Draft, Refusal, counted, limits, named, rule
from rules.raid.lineup import follow_counts
from rules.raid.lookup import InRaid, RaidEvent, raiders_step
from rules.raid.model import Raid
from rules.warband import Kind, Warband, Warrior, warrior_named


class Capture(InRaid):
    """A negative number corrects a miscount."""

    tag = "raid.capture"

    townsmen: int = 0
    inhabitants: int = 0
    hero: str | None = None  # who took them, for his experience


class Captured(RaidEvent):
    tag = "raid.captured"

    townsmen: int
    inhabitants: int
    hero: str | None


@rule
def capture(draft: Draft, command: Capture) -> None:
    raid = raiders_step(draft, command)
    warband = draft.get(Warband, raid.warband)
    if not (command.townsmen or command.inhabitants):
        raise Refusal("Say how many Townsmen or Inhabitants you have just put out of action.")
    raid.captive_townsmen = _more(
        raid.captive_townsmen, command.townsmen, raid.townsmen, "Townsmen"
    )
    raid.captive_inhabitants = _more(
        raid.captive_inhabitants, command.inhabitants, raid.inhabitants, "Inhabitants"
    )
    hero = _captor(raid, warband, command)
    if hero:
        taken = raid.captures_by.get(hero.id, 0) + command.townsmen + command.inhabitants
        raid.captures_by[hero.id] = max(taken, 0)
    if sum(raid.captures_by.values()) > raid.captive_townsmen + raid.captive_inhabitants:
        raise Refusal("Those captives were credited to a hero. Say which with the hero option.")
    follow_counts(draft, raid, hero)
    draft.announce(
        Captured(
            raid=raid,
            townsmen=command.townsmen,
            inhabitants=command.inhabitants,
            hero=hero.name if hero else None,
        )
    )


def _more(held: int, more: int, deployed: int, who: str) -> int:
    if held + more > deployed:
        raise Refusal(
            f"{who}: {deployed} on the table in all and {held} taken, "
            f"so at most {deployed - held} more."
        )
    if held + more < 0:
        raise Refusal(f"{who}: only {held} taken, so {-more} cannot be taken back.")
    return held + more


def _captor(raid: Raid, warband: Warband, command: Capture) -> Warrior | None:
    if not command.hero:
        return None
    heroes = filter(raid.models_of, warband.of_kind(Kind.HERO))
    hero = named(command.hero, list(heroes), "hero on this raid")
    if not raid.at_large(hero) and command.townsmen + command.inhabitants > 0:
        raise Refusal(
            f"{hero.name} has surrendered, and gains no experience. Leave the hero option out."
        )
    return hero


def heroes_at_large(raid: Raid, warband: Warband) -> list[Warrior]:
    return [hero for hero in warband.of_kind(Kind.HERO) if raid.at_large(hero)]


class Lose(InRaid):
    """Raiders go out of action, or surrender. A negative count takes that back."""

    tag = "raid.lose"

    surrender: bool = False
    warrior: str | None = None
    count: int = Field(default=1, ge=-limits.MODELS, le=limits.MODELS)
    models: list[str] = []  # from a menu: "warrior id.model"


class Lost(RaidEvent):
    tag = "raid.lost"

    surrender: bool
    who: list[str]
    taken_back: bool = False


@rule
def lose(draft: Draft, command: Lose) -> None:
    raid = raiders_step(draft, command)
    warband = draft.get(Warband, raid.warband)
    if not command.count:
        raise Refusal("A count of 0 changes nothing. Give how many, or a negative one to correct.")
    lost = Counter[int]()
    for model in command.models:
        lost[int(model.partition(".")[0])] += command.count
    if command.warrior is not None:
        lost[warrior_named(warband, command.warrior).id] += command.count
    tally = raid.surrendered if command.surrender else raid.out_of_action
    who = []
    for id, count in lost.items():
        if (warrior := warband.warrior(id)) is None:
            raise Refusal("One of those has left the roster. Choose again.")
        if count > (left := on_their_feet(raid, warrior)):
            raise Refusal(
                f"{warrior.name}: {counted(left, 'model')} still in the raid, not {count}."
            )
        if -count > (recorded := tally.get(id, 0)):
            fate = "surrendered" if command.surrender else "out of action"
            raise Refusal(
                f"{warrior.name}: {counted(recorded, 'model')} recorded as {fate}, "
                f"so {-count} cannot be taken back."
            )
        tally[id] = recorded + count
        if not tally[id]:
            del tally[id]
        who.append(some_of(warrior, abs(count)))
    if not who:
        raise Refusal("Name the warrior.")
    follow_counts(draft, raid)
    draft.announce(
        Lost(raid=raid, surrender=command.surrender, who=who, taken_back=command.count < 0)
    )


def on_their_feet(raid: Raid, warrior: Warrior) -> int:
    return max(raid.at_large(warrior) - raid.out_of_action.get(warrior.id, 0), 0)


def some_of(warrior: Warrior, count: int) -> str:
    return f"{count} of {warrior.name}" if warrior.kind is Kind.HENCHMEN else warrior.name
