"""The locations that leave a choice or ask for a test."""

from abc import abstractmethod
from typing import ClassVar

from rules.core import Draft, checked_name
from rules.effects import Amount
from rules.postbattle.advances import award
from rules.postbattle.changes import miss_games, note, room_in, spare_name
from rules.postbattle.clerk import Answer, Clerk, Question, read_price
from rules.postbattle.harm import lose_hero
from rules.postbattle.peoples import earns_experience, race_of
from rules.warband import before_trading, enlist, roster_changed, spend
from rules.warband.model import Kind, Stat, Warband, Warrior
from rules.warband.rating import HIRED_SWORDS
from rules.warband.traits import Race, Trait, WarbandTrait

RARITY_BONUS = "(+1 on rarity rolls)"  # ends the name of a jewel
MANUAL_PRICE = 100
_PASS = "pass"


class Trial(Question):
    """A characteristic test. It is a question only if the characteristic was never entered."""

    stat: ClassVar[Stat] = "Ld"
    roll: int = 0

    def take(self, clerk: Clerk, warrior: Warrior | None) -> None:
        if warrior is None:
            clerk.say("There is no leader to take the test.")
            self.outcome(clerk, passed=False)
            return
        self.warrior = warrior.id
        self.roll = clerk.roll(f"{warrior.name}: {self.stat} test", 2 if self.stat == "Ld" else 1)
        if self.stat != "Ld" and self.roll == 6:
            self.settle(clerk, "fail", "")
        elif self.stat in warrior.profile:
            self.settle(clerk, _PASS if self.roll <= warrior.profile[self.stat] else "fail", "")
        else:
            clerk.say(f"{warrior.name} rolls {self.roll}, and the roster gives no {self.stat}.")
            clerk.ask(self)

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Has {self.about(warband).name} {self.stat} {self.roll} or more?"

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name = self.about(warband).name
        return [
            Answer(key=_PASS, label=f"{name}: {self.stat} {self.roll} or more"),
            Answer(key="fail", label=f"{name}: {self.stat} under {self.roll}"),
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        verdict = "passes" if key == _PASS else "fails"
        clerk.say(f"{self.about(clerk.warband).name} {verdict} the {self.stat} test.")
        self.outcome(clerk, key == _PASS)

    @abstractmethod
    def outcome(self, clerk: Clerk, passed: bool) -> None: ...


class WellTrial(Trial):
    tag = "well_test"
    stat = "T"

    def outcome(self, clerk: Clerk, passed: bool) -> None:
        if passed:
            clerk.shards(1, "Well")
        else:
            hero = self.about(clerk.warband)
            clerk.say(f"{hero.name} {miss_games(hero, 1, 'sick from the well')}.")


class TavernTrial(Trial):
    tag = "tavern_test"

    def outcome(self, clerk: Clerk, passed: bool) -> None:
        clerk.gold(clerk.roll("Gold", 4 if passed else 1), "Tavern")


class WardogTrial(Trial):
    tag = "wardog_test"

    def outcome(self, clerk: Clerk, passed: bool) -> None:
        if passed:
            clerk.stash("Wardog")


class HeroChoice(Question):
    """Which hero? `otherwise` is the answer for none of them, if the rules allow that."""

    label: ClassVar[str]

    def otherwise(self, draft: Draft) -> str:
        return ""

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        answers = [
            Answer(key=str(hero.id), label=self.label.format(hero.name))
            for hero in warband.of_kind(Kind.HERO)
            if hero.present
        ]
        if self.otherwise(draft) or not answers:
            answers.append(Answer(key="0", label=self.otherwise(draft) or "No hero is free"))
        return answers

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        if hero := clerk.warband.warrior(int(key)):
            self.chosen(clerk, hero)
        else:
            self.declined(clerk)

    @abstractmethod
    def chosen(self, clerk: Clerk, hero: Warrior) -> None: ...

    def declined(self, clerk: Clerk) -> None:
        clerk.say("The warband moves on.")


class Well(HeroChoice):
    tag = "well"
    label = "{} tries the well"
    wording = "Who tries the well? A Toughness test wins a shard; failing it costs a game."

    def chosen(self, clerk: Clerk, hero: Warrior) -> None:
        WellTrial().take(clerk, hero)


class ThePit(HeroChoice):
    tag = "the_pit"
    label = "{} goes into the Pit"
    wording = "Send a hero into the Pit? A 1 is death; anything else brings D6+1 shards."

    def otherwise(self, draft: Draft) -> str:
        return "Stay out of the Pit"

    def chosen(self, clerk: Clerk, hero: Warrior) -> None:
        if clerk.roll("The Pit") == 1:
            clerk.say(f"{hero.name} never comes back.")
            lose_hero(clerk, hero, "was lost in the Pit")
        else:
            clerk.shards(Amount(1, plus=1).roll(clerk.draft.dice, "Shards"), "The Pit")


class SharedExperience(HeroChoice):
    tag = "shared_experience"
    rolls = False
    label = "{}: +1 XP"

    points: int

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Share {self.points} XP among the heroes, a point at a time."

    def chosen(self, clerk: Clerk, hero: Warrior) -> None:
        award(clerk, hero, 1)
        if self.points > 1:
            clerk.ask(SharedExperience(points=self.points - 1))


class Notebook(HeroChoice):
    tag = "notebook"
    rolls = False
    label = "{} reads the notes"
    wording = "Who reads the alchemist's notes, and may take Academic skills from now on?"

    def chosen(self, clerk: Clerk, hero: Warrior) -> None:
        hero.gain(Trait.ACADEMIC)
        note(hero, Trait.ACADEMIC.note)
        clerk.say(f"{hero.name} may take Academic skills.")


class Manual(HeroChoice):
    tag = "manual"
    rolls = False
    label = "{} studies the manual"
    wording = "Sell the training manual, or give a hero Combat skills and +1 to maximum WS?"

    def otherwise(self, draft: Draft) -> str:
        return f"Sell the manual for {draft.money(MANUAL_PRICE)}"

    def chosen(self, clerk: Clerk, hero: Warrior) -> None:
        hero.gain(Trait.ARENA_TRAINED)
        note(hero, Trait.ARENA_TRAINED.note)
        clerk.say(f"{hero.name} may take Combat skills, and has a maximum WS 1 higher.")

    def declined(self, clerk: Clerk) -> None:
        clerk.gold(MANUAL_PRICE, "Training manual, sold")


class Jewel(HeroChoice):
    tag = "jewel"
    rolls = False
    label = "{} wears the jewel"

    name: str
    worth: int

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Sell the {self.name.lower()}, or give a hero +1 on rarity rolls?"

    def otherwise(self, draft: Draft) -> str:
        return f"Sell the {self.name.lower()} for {draft.money(self.worth)}"

    def chosen(self, clerk: Clerk, hero: Warrior) -> None:
        hero.equipment.append(f"{self.name} worth {self.worth} {RARITY_BONUS}")
        clerk.say(f"{hero.name} wears the {self.name.lower()} {RARITY_BONUS}.")

    def declined(self, clerk: Clerk) -> None:
        clerk.gold(self.worth, f"{self.name}, sold")


class Graves(Question):
    tag = "graves"

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return (
            f"Rob the graves for D6 × {draft.money(10)}? "
            "The next Sisters of Sigmar or Witch Hunters that you fight would hate you."
        )

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        return [
            Answer(key="rob", label="Rob the graves"),
            Answer(key="no", label="Leave the graves"),
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        if key == "rob":
            clerk.gold(Amount(1, times=10).roll(clerk.draft.dice, "Gold"), "Graveyard")
            clerk.warband.gain(WarbandTrait.GRAVE_ROBBERS)
            note(clerk.warband, WarbandTrait.GRAVE_ROBBERS.note)
        else:
            clerk.say("The dead are left in peace.")


class FreedPrisoner(Question):
    tag = "freed_prisoner"
    rolls = False
    wording = "A freed prisoner may join a group of human henchmen, for the price of its gear."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        joinable = [
            Answer(
                key=str(group.id),
                label=f"The prisoner joins {group.name}",
                asks="The price of the gear" if group.equipment else "",
            )
            for group in warband.of_kind(Kind.HENCHMEN)
            if race_of(warband, group) in (Race.HUMAN, None) and earns_experience(group)
        ]
        declined = Answer(key="0", label="Send the prisoner home")
        return [*joinable, declined] if room_in(warband) else [declined]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        draft, warband = clerk.draft, clerk.warband
        if (group := warband.warrior(int(key))) is None:
            clerk.say("The prisoner goes home.")
            return
        before_trading(draft, warband)
        spend(draft, warband, read_price(typed or "0"), f"Gear for one more of {group.name}")
        group.count += 1
        roster_changed(draft, warband)
        clerk.say(f"The prisoner joins {group.name}, making {group.count}.")


class Favour(Question):
    tag = "favour"
    rolls = False
    wording = "Choose a hired sword whom your warband may hire. The first battle is free."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        swords = [
            *(Answer(key=each.name, label=f"Hire the {each.name}") for each in HIRED_SWORDS),
            Answer(key="other", label="Hire another", asks="Which hired sword"),
        ]
        declined = Answer(key="nobody", label="Hire nobody")
        return [*swords, declined] if room_in(warband) else [declined]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        if key == "nobody":
            clerk.say("The favour goes unclaimed.")
            return
        before_trading(clerk.draft, clerk.warband)
        type = checked_name(typed) if key == "other" else key
        name = spare_name(clerk.warband, type)
        enlist(clerk.draft, clerk.warband, name, Kind.HIRED_SWORD, type=type)
        clerk.say(f"{name} joins for one battle. After it, pay the upkeep or part ways.")
