"""The injuries that take more than a plain effect: death, capture, an eye, hatred, the pits."""

from rules.catalogue import lists_of
from rules.core import Draft, folded
from rules.effects import Amount, Do, Verb, table_called
from rules.postbattle.advances import award
from rules.postbattle.captives import NO_WARBAND, Fate, blame, suspects
from rules.postbattle.changes import note
from rules.postbattle.clerk import Answer, Clerk, Question
from rules.postbattle.harm import lose_hero
from rules.postbattle.interpreter import Subject, befalls
from rules.postbattle.model import Aftermath, PostBattle, Step
from rules.postbattle.sequence import title_of
from rules.warband import Kind, Warband, Warrior
from rules.warband.hatred import hatred_of
from rules.warband.traits import Hated, Hatred, ItemTrait, Trait

PIT_PURSE = 50
PIT_EXPERIENCE = 2
PIT_WORST = 35  # the loser's roll counts only up to here
HATED = {4: Hated.LEADER, 5: Hated.WARBAND, 6: Hated.FACTION}  # else the culprit
EYES = (Trait.BLIND_LEFT, Trait.BLIND_RIGHT)


def roll_injury(clerk: Clerk, sequence: PostBattle, hero: Warrior) -> None:
    death = f"died: {title_of(clerk.draft, sequence)}"
    casualty = Subject(clerk, hero, sequence, death, is_casualty=True)
    casualty.roll_on(table_called(clerk.draft, "serious_injuries"))


@befalls(Verb.DEAD)
def _dead(casualty: Subject, warrior: Warrior, effect: Do) -> None:
    if folded(casualty.place) != Verb.DEAD:  # a GM's result need not say so
        casualty.say("one dies" if warrior.count > 1 else "dies")
    lose_hero(casualty.clerk, warrior, casualty.death)
    if casualty.sequence and casualty.blames:
        blame(casualty.clerk, casualty.sequence, warrior, captured=False)


@befalls(Verb.CAPTURED)
def _captured(casualty: Subject, hero: Warrior, effect: Do) -> None:
    if hero.captor or hero.count > 1:
        casualty.say("not captured, as only a single free warrior can be")
    elif casualty.sequence:
        blame(casualty.clerk, casualty.sequence, hero, captured=True)
    else:
        hero.captor = NO_WARBAND
        Fate(warrior=hero.id, captor=None).put(casualty.clerk)


@befalls(Verb.LOSE_AN_EYE)
def _blinded(casualty: Subject, hero: Warrior, effect: Do) -> None:
    clerk = casualty.clerk
    if set(EYES) & set(hero.traits):
        casualty.rename("Blinded in the other eye")
        casualty.say("must retire")
        lose_hero(clerk, hero, "lost both eyes and retired")
    else:
        eye = clerk.draft.dice.pick(f"{hero.name}: left or right", EYES)
        hero.gain(eye)
        note(hero, eye.note)
        casualty.rename(eye.label)
        casualty.alter(hero, "BS", -1)


@befalls(Verb.ROBBED)
def _robbed(casualty: Subject, hero: Warrior, effect: Do) -> None:
    casualty.say(f"loses {', '.join(hero.equipment) or 'all gear'}")
    hero.equipment = []


@befalls(Verb.ENMITY)
def _enmity(casualty: Subject, hero: Warrior, effect: Do) -> None:
    draft, sequence = casualty.clerk.draft, casualty.sequence
    aftermath = sequence.aftermath if sequence else Aftermath(title="")
    enemies = suspects(draft, aftermath, hero.id)
    of = HATED.get(casualty.roll(Amount(1), casualty.place), Hated.CULPRIT)
    if len(enemies) == 1:
        foe = aftermath.taken_out_by.get(hero.id)
        striker = enemies[0].warrior(foe.warrior) if foe else None
        if striker and of is Hated.CULPRIT:
            of = Hated.LEADER if striker.kind is Kind.HENCHMEN else Hated.WARRIOR
        hatred = hatred_of(enemies[0], of, striker)
    else:
        game = title_of(draft, sequence) if sequence else "the last game"
        unknown = Warband(id=0, name=f"the enemy in {game}", player=0)
        hatred = Hatred(words=hatred_of(unknown, of).words)
    hero.hate(hatred)
    casualty.say(f"hates {hatred.words}")


@befalls(Verb.PIT_FIGHT)
def _sold_to_the_pits(casualty: Subject, hero: Warrior, effect: Do) -> None:
    sequence = casualty.sequence.id if casualty.sequence else 0
    casualty.clerk.ask(PitFight(warrior=hero.id, sequence=sequence))


class PitFight(Question):
    tag = "pit_fight"
    topic = "the pits"
    holds = Step.INJURIES
    wording = (
        "Play {} against a Pit Fighter (M4 WS4 BS3 S4 T4 W1 I4 A2 "
        "Ld7; morning star, spiked gauntlet, helmet). Who won?"
    )

    sequence: int  # 0 if no game led to it

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name = self.about(warband).name
        return [Answer(key=key, label=f"{name} {key} the pit fight") for key in ("won", "lost")]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        hero = self.about(clerk.warband)
        clerk.say(f"{hero.name} {key} the pit fight.")
        if key == "won":
            clerk.gold(PIT_PURSE, "The winner's purse")
            award(clerk, hero, PIT_EXPERIENCE)
            return
        sequence = clerk.draft.find(PostBattle, self.sequence)
        death = "died in the fighting pits"
        casualty = Subject(clerk, hero, sequence, death, blames=False, is_casualty=True)
        injuries = table_called(clerk.draft, "serious_injuries")
        casualty.roll_on(injuries, counts=lambda row: row.low <= PIT_WORST)
        if not casualty.is_gone:
            lost = clerk.warband.carried(hero, ItemTrait.ARMS, lists_of(clerk.draft))
            hero.equipment = [item for item in hero.equipment if item not in lost]
            clerk.say(
                f"{hero.name} is thrown out without {', '.join(lost) or 'weapons or armour'}."
            )
            if hero.equipment:
                clerk.say(f"{hero.name} keeps {', '.join(hero.equipment)}.")
