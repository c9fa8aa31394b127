"""Captured heroes: who has them, and what becomes of them."""

from collections.abc import Iterator

from rules.core import Draft
from rules.effects import Amount
from rules.postbattle.advances import award
from rules.postbattle.changes import raise_zombies
from rules.postbattle.clerk import Answer, Clerk, Question, pending_for, read_price
from rules.postbattle.harm import lose_hero
from rules.postbattle.model import Aftermath, PostBattle, Step
from rules.postbattle.peoples import Faction, faction_of
from rules.postbattle.sequence import leader_lost
from rules.warband import Warband, Warrior, earn, spend, warbands

SLAVE_PRICE = Amount(1, times=5)
NO_WARBAND = "the enemy"  # townsfolk or a monster, for whom a GM decides


def suspects(draft: Draft, aftermath: Aftermath, hero: int) -> list[Warband]:
    """The warbands that may have taken a hero out of action."""
    foe = aftermath.taken_out_by.get(hero)
    enemies = (draft.get(Warband, id) for id in ([foe.warband] if foe else aftermath.enemies))
    return [enemy for enemy in enemies if not enemy.retired]


def blame(clerk: Clerk, sequence: PostBattle, hero: Warrior, captured: bool) -> None:
    """Find who killed or captured a hero, where that matters."""
    if not captured and hero.id != sequence.leader:
        return
    question = WhoDidIt(hero=hero.id, name=hero.name, captured=captured, sequence=sequence.id)
    enemies = suspects(clerk.draft, sequence.aftermath, hero.id)
    if captured:
        hero.captor = NO_WARBAND
    if len(enemies) > 1:
        clerk.ask(question)
    else:
        question.settle(clerk, str(enemies[0].id if enemies else 0), "")


class WhoDidIt(Question):
    tag = "who_did_it"
    topic = "injuries"
    holds = Step.INJURIES

    hero: int  # he may be dead, so this is not the question's `warrior`
    name: str
    captured: bool
    sequence: int

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Who took {self.name} out of action?"

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        enemies = suspects(draft, draft.get(PostBattle, self.sequence).aftermath, self.hero)
        return [
            *(Answer(key=str(each.id), label=f"{self.name}: {each.name}") for each in enemies),
            Answer(key="0", label=f"{self.name}: no warband"),
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        draft = clerk.draft
        sequence, enemy = draft.get(PostBattle, self.sequence), draft.find(Warband, int(key))
        culprit = enemy.name if enemy else NO_WARBAND
        if self.captured and (hero := clerk.warband.warrior(self.hero)):
            hero.captor = culprit
            clerk.say(f"{hero.name} is in the hands of {culprit}.")
            Fate(warrior=hero.id, captor=enemy.id if enemy else None).put(clerk)
        else:
            clerk.culprits[self.hero] = culprit
            clerk.say(f"{self.name} fell to {culprit}.")
        if enemy and self.hero == sequence.leader:
            leader_lost(draft, clerk.warband, enemy, sequence.aftermath)


class Captivity(Question):
    topic = "a captive"

    captor: int | None

    def holder(self, draft: Draft) -> Warband | None:
        return draft.find(Warband, self.captor or 0)

    def back_to_captor(self, clerk: Clerk, refused: str) -> None:
        clerk.say(f"{clerk.warband.name} refuse the {refused}.")
        Fate(warrior=self.warrior, captor=self.captor).put(clerk)


class Fate(Captivity):
    tag = "captive"
    wording = "What becomes of the captive {}?"

    def put(self, clerk: Clerk) -> None:
        clerk.refer(self, self.captor)

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name, captor = self.about(warband).name, self.holder(draft)
        faction = faction_of(captor) if captor else Faction.OTHER
        answers = [
            Answer(key="ransom", label=f"Ransom {name}", asks="Your price"),
            Answer(key="sell", label=f"Sell {name}"),
            Answer(key="release", label=f"Release {name}"),
        ]
        if faction is Faction.UNDEAD:
            answers.append(Answer(key="zombie", label=f"Make {name} a Zombie"))
        if faction is Faction.POSSESSED:
            answers.append(Answer(key="sacrifice", label=f"Sacrifice {name}"))
        for own in _held_by(draft, warband, captor):
            answers.append(Answer(key=str(own.id), label=f"Swap {name} for {own.name}"))
        return answers

    def loss(self, warband: Warband, key: str) -> str:
        name = self.about(warband).name
        if key == "release":
            return f"{name} goes home, and you get nothing in return."
        return "" if key == "ransom" or key.isdigit() else f"{warband.name} lose {name} for good."

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        hero = self.about(clerk.warband)
        if key == "ransom":
            price = read_price(typed)
            clerk.say(f"The ransom for {hero.name} is {clerk.draft.money(price)}.")
            clerk.ask(Ransom(warrior=hero.id, captor=self.captor, price=price))
        elif key == "release":
            _free(clerk, hero)
        elif key.isdigit():
            clerk.say(f"{hero.captor} offer {hero.name} in a swap.")
            clerk.ask(Swap(warrior=hero.id, captor=self.captor, other=int(key)))
        else:
            self._do_away_with(clerk, hero, key)

    def _do_away_with(self, clerk: Clerk, hero: Warrior, how: str) -> None:
        done = {"sell": "sold to slavers", "zombie": "made a Zombie", "sacrifice": "sacrificed"}
        fate = f"{done[how]} by {hero.captor}"
        clerk.say(f"{hero.name} is {fate}.")
        if captor := self.holder(clerk.draft):
            theirs = clerk.of(captor)
            captor.stash += hero.equipment
            if hero.equipment:
                clerk.say(f"{captor.name} keep {', '.join(hero.equipment)}.")
            if how == "sell":
                theirs.gold(SLAVE_PRICE.roll(clerk.draft.dice, "Price"), f"Sale of {hero.name}")
            elif how == "zombie":
                raise_zombies(theirs, 1)
            elif leader := captor.warrior(captor.leader):
                award(theirs, leader, 1)
        lose_hero(clerk, hero, f"was {fate}")


class Ransom(Captivity):
    tag = "ransom"

    price: int

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Pay {draft.money(self.price)} to get {self.about(warband).name} back?"

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name = self.about(warband).name
        return [
            Answer(key="pay", label=f"Pay {draft.money(self.price)} for {name}"),
            Answer(key="refuse", label=f"Refuse to pay for {name}"),
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        draft, hero = clerk.draft, self.about(clerk.warband)
        if key == "refuse":
            self.back_to_captor(clerk, "ransom")
            return
        spend(draft, clerk.warband, self.price, f"Ransom of {hero.name}")
        if captor := self.holder(draft):
            earn(draft, captor, self.price, f"Ransom of {hero.name}")
        clerk.say(f"{clerk.warband.name} pay {draft.money(self.price)}.")
        _free(clerk, hero)


class Swap(Captivity):
    tag = "swap"
    wording = "Give up a captive to get {} back?"

    other: int  # the captor's own hero

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name = self.about(warband).name
        return [
            *(
                Answer(key="swap", label=f"Give {other.name} for {name}")
                for other in _held_by(draft, warband, self.holder(draft))
                if other.id == self.other
            ),
            Answer(key="refuse", label=f"Refuse the swap for {name}"),
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        captor = self.holder(clerk.draft)
        if key == "swap" and captor and (other := captor.warrior(self.other)):
            _free(clerk, self.about(clerk.warband))
            _free(clerk.of(captor), other)
        else:
            self.back_to_captor(clerk, "swap")


def _held_by(draft: Draft, holder: Warband, owner: Warband | None) -> Iterator[Warrior]:
    if owner is None:
        return
    for pending in pending_for(draft, owner.id):
        question = pending.question
        is_theirs = pending.warband == owner.id
        if is_theirs and isinstance(question, Captivity) and question.captor == holder.id:
            yield question.about(owner)


def _free(clerk: Clerk, hero: Warrior) -> None:
    hero.captor = ""
    for pending in pending_for(clerk.draft, clerk.warband.id):
        is_his = (pending.warband, pending.question.warrior) == (clerk.warband.id, hero.id)
        if is_his and isinstance(pending.question, Captivity):
            clerk.draft.remove(pending)
    clerk.say(f"{hero.name} returns to {clerk.warband.name} fully equipped.")


def rename_the_captor(draft: Draft, captor: Warband) -> None:
    for owner in warbands(draft):
        for hero in _held_by(draft, captor, owner):
            hero.captor = captor.name


def free_their_captives(draft: Draft, captor: Warband) -> None:
    for owner in warbands(draft):
        for hero in list(_held_by(draft, captor, owner)):
            _free(Clerk(draft, owner), hero)
