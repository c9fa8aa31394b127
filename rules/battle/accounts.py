"""Each player's form: who went out of action, who took whom out, and the scenario's extras."""

import re
from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from rules.battle.aftermath import amend, battle_before, first_steps, require_amendable
from rules.battle.awards import counts_shards, shards_won
from rules.battle.claims import answer_to, claims_not_asked, read_claims
from rules.battle.lookup import (
    Reference,
    battle_named,
    battles_of,
    follow_renamings,
    only,
    own_side,
)
from rules.battle.model import Account, Battle, Side, Status, Takedown
from rules.battle.scenarios import Achiever, Objective, scenario_of
from rules.battle.tallies import entries, number, tally
from rules.core import Draft, Event, Live, Model, Offer, Query, Refusal, Rolling, folded, rule
from rules.core.prose import counted, multiple
from rules.postbattle.sequence import sequences_of
from rules.warband import Kind, Warband, Warrior, own_warband

WYRDSTONE = "Wyrdstone"
MOST_EXTRA = 100  # experience or shards from one scenario; more is a slip of the thumb

Victim = tuple[Side, int]


class OpenForm(Query):
    tag = "battle.form"

    battle: Reference = None
    warband: int | None = None  # one of the GM's, on a button of its own


class GiveAccount(Rolling):
    """The form replaces an earlier one. A slash command changes only the parts that it gives."""

    tag = "battle.account"

    battle: Reference = None
    warband: int | None = None  # only the form gives it
    fallen: list[str] = []  # from its menus: `warrior.model`
    out: str | None = None
    took_out: str | None = None
    experience: str | None = None
    wyrdstone: int | None = Field(default=None, ge=0, le=MOST_EXTRA)
    objectives: str | None = None


class Fighter(Model):
    """A warrior or group as a form lists it."""

    id: int | str  # its lines in a menu read `id.model`
    name: str
    models: int
    out_of_action: int = 0


class ObjectiveInWords(Model):
    name: str
    by: Achiever
    is_single: bool
    answer: str


class AccountInWords(Model):
    """By name, as its form and its card show it."""

    fighters: list[Fighter]
    takedowns: dict[str, str]  # every hero's
    experience: dict[str, int]
    wyrdstone: int  # as typed
    says_shards: bool = False
    shards_won: int = 0
    asks_extras: bool = True  # the bot cannot work them out, or some were typed
    objectives: list[ObjectiveInWords] = []


class FormOpened(Event):
    tag = "battle.form_opened"

    battle: int
    warband: int
    name: str
    account: AccountInWords


class AccountGiven(Event):
    tag = "battle.account_given"

    battle: int
    title: str
    warband: int
    name: str
    heroes: dict[int, str]
    account: AccountInWords
    offers: list[Offer]

    def live(self) -> Live:
        return Live(f"account:{self.battle}.{self.warband}")


@rule
def open_form(draft: Draft, command: OpenForm) -> None:
    battle, side = form_of(draft, command.battle, command.warband)
    words = _in_words(draft, battle, side)
    draft.tell(FormOpened(battle=battle.id, warband=side.warband, name=side.name, account=words))


@rule
def give_account(draft: Draft, command: GiveAccount) -> None:
    battle, side = form_of(draft, command.battle, command.warband)
    warriors = {warrior.name: warrior for warrior in _fighters(draft, side)}
    account = account_so_far(side) if command.warband is None else Account()
    if command.fallen or command.out is not None:
        account.out_of_action = _read_fallen(side, warriors, command)
        account.says_who_fell = True
    if command.took_out is not None:
        account.takedowns = _read_takedowns(draft, battle, side, _or_nobody(command.took_out))
    if command.experience is not None:
        _read_extras(account, warriors, _or_nobody(command.experience))
    if command.wyrdstone is not None:
        account.wyrdstone, account.says_shards = command.wyrdstone, True
    if command.objectives is not None or command.warband is not None:
        objectives, text = _objectives(draft, battle), _or_nobody(command.objectives or "")
        claims = read_claims(battle, side, objectives, warriors, text)
        account.claims = claims_not_asked(side, objectives) + claims
    keep_account(draft, battle, side, account)


def _objectives(draft: Draft, battle: Battle) -> tuple[Objective, ...]:
    scenario = scenario_of(draft, battle)
    return scenario.objectives if scenario else ()


def account_so_far(side: Side) -> Account:
    """Return a copy of the side's account, to change a part of."""
    return side.account.model_copy() if side.account else Account(says_who_fell=False)


def keep_account(draft: Draft, battle: Battle, side: Side, account: Account) -> None:
    if account == side.account:
        raise Refusal(f"The form of {side.name} says that already, so nothing has changed.")
    if battle.status is Status.CONFIRMED:
        amend(draft, battle, side, account)
    else:
        side.account = account
    draft.announce(
        AccountGiven(
            battle=battle.id,
            title=battle.title,
            warband=side.warband,
            name=side.name,
            heroes={hero.id: hero.name for hero in heroes_of(draft, side)},
            account=_in_words(draft, battle, side),
            offers=first_steps(draft, [side]),
        )
    )


def form_of(draft: Draft, reference: Reference, warband: int | None) -> tuple[Battle, Side]:
    if warband is not None:
        own_warband(draft, warband)
    battle = _with_open_form(draft) if reference is None else battle_named(draft, reference)
    follow_renamings(draft, battle)
    side = own_side(draft, battle)
    if battle.status is Status.ARRANGED:
        raise Refusal(f"Battle {battle.id} has not begun. Begin it with /battle start.")
    if battle.status is Status.CANCELLED or battle.forfeited or not side.took_part:
        raise Refusal(f"{side.name} did not fight battle {battle.id}, so it needs no form.")
    if battle.status is Status.CONFIRMED:
        require_amendable(draft, side)
    return battle, side


def _with_open_form(draft: Draft) -> Battle:
    """The game under way, or else the one that has just ended."""
    warband = own_warband(draft)
    battles = battles_of(draft, warband.id)
    if begun := [battle for battle in battles if battle.status is not Status.ARRANGED]:
        return only(draft, begun)
    for sequence in reversed(sequences_of(draft, warband)):
        if battle := battle_before(draft, sequence):
            return battle
    raise Refusal(
        f"{warband.name} have no form to fill in. It opens with /battle start, and closes "
        "when their injuries or experience are rolled."
    )


def _fighters(draft: Draft, side: Side) -> list[Warrior]:
    return [each for each in draft.get(Warband, side.warband).warriors if side.fielded.get(each.id)]


def heroes_of(draft: Draft, side: Side) -> list[Warrior]:
    return [each for each in _fighters(draft, side) if each.kind is Kind.HERO]


def _or_nobody(text: str) -> str:
    return "" if text.strip() in ("-", "0") else text


def _read_fallen(side: Side, warriors: dict[str, Warrior], command: GiveAccount) -> dict[int, int]:
    picked = Counter(model.partition(".")[0] for model in set(command.fallen))
    fallen = Counter({each.id: picked[str(each.id)] for each in warriors.values()})
    for warrior, models in tally(_or_nobody(command.out or ""), warriors, "warrior who fought"):
        fallen[warrior.id] += models
    for warrior in warriors.values():
        if fallen[warrior.id] > (there := min(side.fielded[warrior.id], warrior.count)):
            raise Refusal(
                f"{warrior.name} had {counted(there, 'model')} in this game, "
                f"so {fallen[warrior.id]} cannot be out of action."
            )
    return dict(+fallen)


def victims_by_name(draft: Draft, battle: Battle, side: Side) -> dict[str, Victim]:
    """Return the enemies who fought, alive or not. A shared name gains its warband's."""
    foes = [
        (enemy, id, name)
        for enemy in battle.enemies_of(side)
        for id, name in (enemy.names | {w.id: w.name for w in _fighters(draft, enemy)}).items()
        if enemy.fielded[id]
    ]
    uses = Counter(name.casefold() for _, _, name in foes)
    return {
        name + f" ({enemy.name})" * (uses[name.casefold()] > 1): (enemy, id)
        for enemy, id, name in foes
    }


def _by_hero(text: str, heroes: Iterable[str], victims: Iterable[str]) -> str:
    """A comma before a hero's name starts his entry, unless an enemy of that name may be meant."""
    text, enemies = "\n".join(map(folded, text.splitlines())), list(map(folded, victims))
    for name in map(folded, heroes):
        after = " ?:" if any(enemy.startswith(name) for enemy in enemies) else r"(?!\w)"
        text = re.sub(rf", ?(?={re.escape(name)}{after})", ";", text)
    return text


def _read_takedowns(draft: Draft, battle: Battle, side: Side, text: str) -> list[Takedown]:
    heroes = {hero.name: hero.id for hero in heroes_of(draft, side)}
    victims = victims_by_name(draft, battle, side)
    takedowns: list[Takedown] = []
    for hero, written in entries(_by_hero(text, heroes, victims), heroes, "hero who fought", ";"):
        tail = written.lstrip(": ") if written else "1"  # a bare name is one; `Captain:` is none
        if unnamed := re.match(r"([+x×]?[0-9]{1,4})\s*(?:,|$)", tail):
            takedowns += [Takedown(hero=hero)] * number(unnamed[1])
            tail = tail[unnamed.end() :]
        for (enemy, victim), models in tally(tail, victims, "enemy who fought"):
            takedowns += [Takedown(hero=hero, warband=enemy.warband, victim=victim)] * models
        require_possible(battle, side, victims, takedowns)
    return takedowns


def require_possible(
    battle: Battle, side: Side, victims: dict[str, Victim], takedowns: list[Takedown]
) -> None:
    enemies = sum(enemy.models for enemy in battle.enemies_of(side))
    if len(takedowns) > enemies:
        raise Refusal(
            f"The enemy had {counted(enemies, 'model')}, so your heroes cannot have put "
            f"{len(takedowns)} out of action. Count any monsters under extra experience."
        )
    claimed = Counter((each.warband, each.victim) for each in takedowns)
    for name, (enemy, victim) in victims.items():
        if claimed[enemy.warband, victim] > enemy.fielded[victim]:
            raise Refusal(
                f"{name} had {counted(enemy.fielded[victim], 'model')} in this game, "
                f"and you have named {claimed[enemy.warband, victim]}."
            )


def _read_extras(account: Account, warriors: dict[str, Warrior], text: str) -> None:
    """A form with three menus has no room for a wyrdstone box, so this one takes that too."""
    ids: dict[str, int | None] = {WYRDSTONE: None}
    ids |= {name: warrior.id for name, warrior in warriors.items()}
    extras: Counter[int | None] = Counter()
    for id, amount in tally(text, ids, "warrior who fought"):
        extras[id] += amount
    if max(extras.values(), default=0) > MOST_EXTRA:
        raise Refusal(f"That is too much from one scenario; the limit is {MOST_EXTRA}.")
    account.wyrdstone = extras.get(None, account.wyrdstone)
    account.experience = {id: amount for id, amount in extras.items() if id and amount}


def _in_words(draft: Draft, battle: Battle, side: Side) -> AccountInWords:
    """Write a side's account so that reading it back gives the same one."""
    account, fallen = account_so_far(side), battle.out_of_action(side)
    fighters = _fighters(draft, side)
    victims = victims_by_name(draft, battle, side).items()
    names: dict[tuple[int | None, int | None], str]
    names = {(enemy.warband, id): name for name, (enemy, id) in victims}

    def victims_of(hero: Warrior) -> str:
        own = [each for each in account.takedowns if each.hero == hero.id]
        counts = Counter(names.get((each.warband, each.victim)) for each in own)
        unnamed = [str(counts.pop(None))] if None in counts else []
        return ", ".join([*unnamed, *(multiple(str(name), n) for name, n in counts.items())])

    objectives, own = _objectives(draft, battle), {each.id: each.name for each in fighters}
    answers = [
        ObjectiveInWords(
            name=each.name,
            by=each.by,
            is_single=each.sole or each.most == 1,
            answer=answer_to(each, side, own),
        )
        for each in objectives
    ]
    typed_extras = bool(account.experience or account.wyrdstone or account.says_shards)
    return AccountInWords(
        fighters=[
            Fighter(
                id=each.id,
                name=each.name,
                models=min(side.fielded[each.id], each.count),
                out_of_action=fallen.get(each.id, 0),
            )
            for each in fighters
        ],
        takedowns={hero.name: victims_of(hero) for hero in heroes_of(draft, side)},
        experience={
            each.name: account.experience[each.id]
            for each in fighters
            if each.id in account.experience
        },
        wyrdstone=account.wyrdstone,
        says_shards=account.says_shards,
        shards_won=shards_won(battle, side),
        asks_extras=typed_extras or not counts_shards(draft, battle, side),
        objectives=answers,
    )
