"""The last steps: the sale of wyrdstone, veterans and rare items."""

from rules.core import Draft, Offer, Refusal, checked_name, counted, listed, named, perform, rule
from rules.core.asking import HOW_TO_UNDO, ask_first
from rules.postbattle.clerk import Answer, Clerk, Question, read_price
from rules.postbattle.commands import (
    Choose,
    Finish,
    OpenAnswerForm,
    RollVeterans,
    SeekListed,
    SeekRare,
    Sell,
)
from rules.postbattle.exploration import stand_on_the_highest
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.prices import mouths, wyrdstone_price
from rules.postbattle.sequence import (
    IN_TURN,
    end_trade,
    holding,
    names_among,
    on_roster,
    sequences_of,
    strike_steps,
)
from rules.postbattle.steps import (
    NAMES,
    begin,
    candidates,
    conclude,
    nothing_left,
    require_played,
    sequence_for,
)
from rules.warband import before_trading, earn, look_at, own_warband, purse_of, spend
from rules.warband.hiring import VETERAN_PRICE
from rules.warband.market import Market, asking_price, haggling
from rules.warband.model import Warband, Warrior
from rules.warband.traits import ItemTrait, Trait

STREETWISE = 2  # on a rarity roll


@rule
def sell(draft: Draft, command: Sell) -> None:
    clerk, sequence = sequence_for(draft, command, Step.SELL)
    warband, shards = clerk.warband, command.shards
    stand_on_the_highest(clerk, sequence)
    require_played(draft, warband, sequence, IN_TURN)
    if shards > warband.wyrdstone:
        raise Refusal(
            f"{warband.name} have {counted(warband.wyrdstone, 'shard')} of wyrdstone, "
            f"so they cannot sell {shards}."
        )
    if shards:
        before_trading(draft, warband)
        price, lot = wyrdstone_price(shards, mouths(warband)), counted(shards, "shard")
        warband.wyrdstone -= shards
        earn(draft, warband, price, f"Sold {lot} of wyrdstone")
        clerk.say(
            f"Sold {lot} for {draft.money(price)}, "
            f"the price for {counted(mouths(warband), 'warrior')}."
        )
    clerk.say(f"{counted(warband.wyrdstone, 'shard')} kept.")
    strike_steps(sequence, Step.SELL)
    conclude(clerk, sequence, NAMES[Step.SELL])


@rule
def roll_veterans(draft: Draft, command: RollVeterans) -> None:
    clerk, sequence = begin(draft, command, Step.VETERANS)
    if sequence.veterans is not None:
        raise Refusal(
            f"The roll for veterans is already made, and {sequence.veterans} XP of it are left. "
            "Add them to a group in /treasury shop."
        )
    sequence.veterans = clerk.roll("Veterans", 2)
    clerk.say(f"Veterans with {sequence.veterans} XP between them are for hire.")
    clerk.say(
        f"Add them to a group in the shop. Each point costs {draft.money(VETERAN_PRICE)} on top."
    )
    conclude(clerk, sequence, NAMES[Step.VETERANS])


def hire_veterans(draft: Draft, warband: Warband, group: Warrior, recruits: int) -> None:
    """Draw the recruits' experience from a roll for veterans. The hiring charges for it."""
    if not (needed := group.experience * recruits):
        return
    sequences = [each for each in sequences_of(draft, warband) if Step.VETERANS in each.left]
    for sequence in sequences:
        if sequence.veterans is not None and sequence.veterans >= needed:
            sequence.veterans -= needed
            return
    raise _no_veterans(group, needed, sequences)


def _no_veterans(group: Warrior, needed: int, sequences: list[PostBattle]) -> Refusal:
    cause = f"{group.name} have {group.experience} XP each, so this takes {needed} XP of veterans"
    if unrolled := [each for each in sequences if each.veterans is None]:
        roll = Offer(label="Roll for veterans", command=RollVeterans(sequence=unrolled[0].id))
        return Refusal(f"{cause}. Roll for them first with /postbattle veterans.", roll)
    if sequences:
        left = max(each.veterans or 0 for each in sequences)
        return Refusal(f"{cause}, and only {left} are for hire. Take fewer, or found a new group.")
    return Refusal(
        f"{cause}, who are hired after a battle. Found a new group under another name, "
        "or correct a miscount with /warband edit."
    )


@rule
def seek_listed(draft: Draft, command: SeekListed) -> None:
    item, rarity = checked_name(command.item, "item"), command.rarity
    if rarity is None:
        warband, _ = candidates(draft, command)
        priced = Market(draft, warband).known(item, else_give="rarity")
        if (rarity := priced.rarity) is None:
            raise Refusal(f"{priced.name} is common, so it needs no search. Use /treasury buy.")
        item = priced.name
    given = command.model_dump(exclude={"item", "rarity"})
    perform(draft, SeekRare(item=item, rarity=rarity, **given))


@rule
def seek_rare(draft: Draft, command: SeekRare) -> None:
    clerk, sequence = begin(draft, command, Step.RARE)
    warband, item = clerk.warband, checked_name(command.item, "item")
    if not (heroes := on_roster(warband, sequence.searchers)):
        raise Refusal(
            f"No hero of {warband.name} has a roll left. Each gets one after a battle, "
            "unless taken out of action."
        )
    hero = named(command.hero, heroes, "hero with a roll left") if command.hero else heroes[0]
    before_trading(draft, warband)
    if command.price:
        _require_gold(draft, warband, command.price)
    sequence.searchers.remove(hero.id)
    modifier = command.modifier
    if not modifier and Trait.STREETWISE in hero.traits:  # a typed modifier includes it
        modifier = STREETWISE
        clerk.say(f"Streetwise adds {STREETWISE}.")
    modifier += bool(warband.carried(hero, ItemTrait.RARITY_BONUS))
    purpose = f"{hero.name}: rarity" + (f" ({modifier:+})" if modifier else "")
    total = clerk.roll(purpose, 2) + modifier
    found = total >= command.rarity
    verdict = "finds" if found else "does not find"
    clerk.say(f"{hero.name} {verdict} {item}: {total} against rarity {command.rarity}.")
    if found and command.price is None:
        clerk.ask(RareFind(item=item, price=_roll_price(clerk, item)))
        for note in haggling(warband):
            clerk.say(note)
    elif found:
        _buy(clerk, item, command.price or 0)
    conclude(clerk, sequence, NAMES[Step.RARE])


def _roll_price(clerk: Clerk, item: str) -> int | None:
    priced = Market(clerk.draft, clerk.warband).price(item)
    return None if priced.gold is None else asking_price(priced).roll(clerk.draft.dice, "Price")


def _require_gold(draft: Draft, warband: Warband, price: int) -> None:
    """Before the roll: a refusal after it would give the hero a second one."""
    look_at(draft, warband)
    if (gold := purse_of(draft, warband).gold) < price:
        raise Refusal(
            f"That costs {draft.money(price)} and {warband.name} have {draft.money(gold)}. "
            "Leave the price out to roll now and pay afterwards."
        )


def _buy(clerk: Clerk, item: str, price: int) -> None:
    spend(clerk.draft, clerk.warband, price, f"Bought {item}")
    clerk.warband.stash.append(item)
    clerk.say(f"To the stash: {item}, for {clerk.draft.money(price)}.")


class RareFind(Question):
    tag = "rare_find"
    topic = "rare items"
    holds = Step.RARE

    item: str
    price: int | None = None  # if the lists have one

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Buy {self.item}?"

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        buy = Answer(key="buy", label=f"Buy {self.item}", asks="Its price")
        leave = Answer(key="leave", label=f"Leave {self.item}")
        if self.price is None:
            return [buy, leave]
        pay = Answer(key="pay", label=f"Buy {self.item} for {draft.money(self.price)}")
        return [pay, leave, buy.model_copy(update={"caption": f"{self.item} at another price"})]

    def purchase(self, draft: Draft, id: int) -> Offer:
        if self.price is None:
            return Offer(label=f"Buy {self.item}…", command=OpenAnswerForm(question=id, key="buy"))
        label = f"Buy {self.item} for {draft.money(self.price)}"
        return Offer(label=label, command=Choose(question=id, key="pay"))

    def loss(self, warband: Warband, key: str) -> str:
        return f"The find is lost: {self.item} cannot be bought later." * (key == "leave")

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        if key != "leave":
            before_trading(clerk.draft, clerk.warband)
            _buy(clerk, self.item, read_price(typed) if key == "buy" else self.price or 0)
        else:
            clerk.say(f"{self.item} stays with the trader.")


@rule
def finish(draft: Draft, command: Finish) -> None:
    warband, sequences = candidates(draft, command)
    if not (open_ := [each for each in sequences if each.can_finish]):
        raise nothing_left(draft, warband, "trading")
    sequence = open_[0]
    require_played(draft, warband, sequence, IN_TURN)
    finds = finds_of(draft, sequence)
    if unbought := listed(find.item for find in finds.values()):
        loss = f"Finishing gives up {unbought}, found and not yet bought."
        buy = [find.purchase(draft, id) for id, find in finds.items()]
        ask_first(draft, command, f"{loss} Only a GM can undo it.", "Finish anyway", *buy)
    end_trade(draft, sequence)
    clerk = Clerk(draft, warband, sequence.id)
    clerk.say("The sale of wyrdstone and the search for veterans and rare items are over.")
    if unbought:
        clerk.say(f"Left with the trader: {unbought}. {HOW_TO_UNDO}")
    conclude(clerk, sequence, "trading done")


def finds_of(draft: Draft, sequence: PostBattle) -> dict[int, RareFind]:
    """Return the rare finds that wait, by the id of their question."""
    waiting = holding(draft, sequence, Step.RARE)
    return {each.id: each.question for each in waiting if isinstance(each.question, RareFind)}


def searcher_names(draft: Draft) -> list[str]:
    return names_among(draft, lambda sequence: sequence.searchers)


def rare_names(draft: Draft) -> list[str]:
    return [each.name for each in Market(draft, own_warband(draft)).rare()]
