"""The shop: a private menu for all the trade between games. Here are its pages."""

from binascii import crc_hqx
from collections.abc import Iterator, Sequence
from enum import StrEnum

from pydantic import Field

from rules.catalogue import Category, WarriorType
from rules.core import AnyCommand, Costly, Draft, Event, Model, Offer, Query, Refusal, limits, rule
from rules.core.prose import lots, multiple
from rules.postbattle.commands import Finish, OpenStepForm, Page, Shop
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.sequence import has_work, on_roster, sequences_of, step_due
from rules.postbattle.trade import finds_of
from rules.warband import Kind, Warband, Warrior, own_secrets, purse_of
from rules.warband.builder import Build
from rules.warband.hiring import VETERAN_PRICE
from rules.warband.listed import entry_of
from rules.warband.market import Market, haggling, price_tag
from rules.warband.prices import Priced, total

MOST_SHOWN = 50  # wares or items on a page: two menus
MOST_LISTED = 12  # items in a line
MOST_ASKED = 24  # warriors in one menu, beside the way to the others
_AISLES = {
    "melee": ("Close combat weapons", {Category.MELEE}),
    "missile": ("Missile weapons", {Category.MISSILE}),
    "armour": ("Armour", {Category.ARMOUR}),
    "misc": ("Other gear and animals", {Category.MISC, Category.ANIMAL}),
}


class Act(StrEnum):
    BUY = "buy"
    SELL = "sell"
    HAND = "hand"
    STASH = "stash"
    JOIN = "join"
    VETERANS = "veterans"
    SEEK = "seek"
    PAY = "pay"


class Deal(Costly):
    """One pick in the shop. It names things by number, since a menu's id is short."""

    tag = "treasury.deal"

    id: int  # the warband
    act: Act
    who: int = 0  # a warrior or, for 0, the stash; a find's question; the veterans' sequence
    seen: int = 0  # see `checksum`
    item: str = ""  # a ware's name, or the place of an item that is held
    price: int | None = Field(default=None, ge=0, le=limits.AMOUNT)


class NamePrice(Query):
    """Opens the form for a deal that the lists have no price for."""

    tag = "treasury.price"

    id: int
    act: Act
    who: int
    seen: int
    item: str = ""


class Ware(Model):
    value: str
    label: str
    about: str = ""


class Stall(Model):
    """A menu, whose pick goes into `field` of the command."""

    prompt: str
    command: AnyCommand
    field: str
    wares: list[Ware]
    chosen: str = ""


class ShopShown(Event):
    tag = "treasury.shop"

    name: str
    page: Page
    gold: int
    news: list[str]
    lines: list[str]
    menus: list[Stall]
    offers: list[Offer]


def checksum(draft: Draft, warband: Warband) -> int:
    """Sum up all that a deal changes, so that a menu which is out of date cannot act."""
    held = [(each.id, each.count, each.equipment) for each in warband.warriors]
    searchers = [each.searchers for each in sequences_of(draft, warband)]
    return crc_hqx(repr((warband.stash, held, searchers)).encode(), 0)


def warrior_of(warband: Warband, who: int) -> Warrior | None:
    """Return None for the stash."""
    if who and not warband.warrior(who):
        back = Offer(label="Back to the shop", command=Shop(id=warband.id))
        raise Refusal("That warrior has left the warband.", back)
    return warband.warrior(who)


def trading_sequence(draft: Draft, warband: Warband) -> PostBattle | None:
    """Return the sequence that has come as far as veterans and rare items."""
    for each in sequences_of(draft, warband):
        is_early = step_due(warband, each) or has_work(warband, each, Step.SELL)
        if Step.RARE in each.left and not is_early:
            return each
    return None


@rule
def show_shop(draft: Draft, command: Shop) -> None:
    draft.tell(shop_page(draft, command, []))


def shop_page(draft: Draft, command: Shop, news: list[str]) -> ShopShown:
    warband = own_secrets(draft, command.id)
    page = _Page(draft, warband, command)
    fill = {
        Page.FRONT: page.front,
        Page.BUY: page.buying,
        Page.SELL: page.selling,
        Page.HAND: page.handing_out,
        Page.RARE: page.seeking,
    }
    fill[command.page]()
    back = [] if command.page is Page.FRONT else [page.turn_to("Back", Page.FRONT)]
    return ShopShown(
        name=warband.name,
        page=command.page,
        gold=purse_of(draft, warband).gold,
        news=news,
        lines=page.lines,
        menus=[each for each in page.menus if each.wares],
        offers=[*back, *page.offers],
    )


def _in_short(items: Sequence[str]) -> str:
    held = lots(items)
    more = f" and {len(held) - MOST_LISTED} more" * (len(held) > MOST_LISTED)
    return ", ".join(held[:MOST_LISTED]) + more or "nothing"


def _around(chosen: str, wares: list[Ware]) -> list[Ware]:
    """Return the menu's worth that has the chosen warrior, and a choice that leads to the next."""
    place = next((n for n, each in enumerate(wares) if each.value == chosen), 0)
    start = place - place % MOST_ASKED
    following = (wares[start + MOST_ASKED :] or wares)[0]
    more = Ware(value=following.value, label="More…", about=f"From {following.label} on")
    return [*wares[start : start + MOST_ASKED], more]


class _Page:
    def __init__(self, draft: Draft, warband: Warband, command: Shop) -> None:
        self.lines: list[str] = []
        self.menus: list[Stall] = []
        self.offers: list[Offer] = []
        self._draft, self._warband = draft, warband
        self._command = command.model_copy(update={"id": warband.id})
        self._warrior = warrior_of(warband, command.who)
        self._sequence = trading_sequence(draft, warband)

    def turn_to(self, label: str, page: Page) -> Offer:
        return Offer(label=label, command=Shop(id=self._warband.id, page=page))

    def _deal(self, act: Act, who: int = 0) -> Deal:
        seen = checksum(self._draft, self._warband)
        return Deal(id=self._warband.id, act=act, who=who, seen=seen)

    def _offer_wares(self, prompt: str, act: Act, wares: list[Ware], field: str = "item") -> None:
        deal = self._deal(act, self._warrior.id if self._warrior else 0)
        most = MOST_SHOWN // 2 if self._command.page is Page.HAND else MOST_SHOWN
        self.menus.append(Stall(prompt=prompt, command=deal, field=field, wares=wares[:most]))
        if len(wares) > most:
            self.lines.append(f"The menu has the first {most}. For the rest, type the command.")

    def _ask_who(self, prompt: str, warriors: Sequence[Warrior], *, stash: bool = False) -> None:
        wares = [Ware(value="0", label="The stash")] * stash + [
            Ware(value=str(each.id), label=multiple(each.name, each.count), about=each.type)
            for each in warriors
        ]
        chosen = str(self._warrior.id if self._warrior else 0)
        if len(wares) > MOST_ASKED + 1:
            wares = _around(chosen, wares)
        self.menus.append(
            Stall(prompt=prompt, command=self._command, field="who", wares=wares, chosen=chosen)
        )

    def _say_what_is_held(self) -> None:
        if self._warrior:
            self.lines.append(f"{self._warrior.name}: {_in_short(self._warrior.equipment)}")
        self.lines.append(f"Stash: {_in_short(self._warband.stash)}")

    def front(self) -> None:
        draft, warband, sequence = self._draft, self._warband, self._sequence
        self._say_what_is_held()
        for id, find in (finds_of(draft, sequence) if sequence else {}).items():
            offer = find.purchase(draft, id)
            if find.price is not None:
                offer = Offer(label=offer.label, command=self._deal(Act.PAY, id))
            self.offers.append(offer)
        self.offers += [
            self.turn_to("Buy", Page.BUY),
            Offer(label="Hire", command=Build(id=warband.id)),
        ]
        if warband.stash or any(each.equipment for each in warband.warriors):
            self.offers += [self.turn_to("Sell", Page.SELL), self.turn_to("Hand out", Page.HAND)]
        self._offer_wares("Add one to a group", Act.JOIN, list(self._recruits()), field="who")
        if sequence is None:
            return
        if has_work(warband, sequence, Step.VETERANS):
            roll = self._deal(Act.VETERANS, sequence.id)
            self.offers.append(Offer(label="Roll for veterans", command=roll))
        elif sequence.veterans is not None:
            self.lines.append(f"Veterans: {sequence.veterans} XP for hire")
        if has_work(warband, sequence, Step.RARE):
            self.offers.append(self.turn_to("Rare items", Page.RARE))
        self.offers.append(Offer(label="Finish", command=Finish(sequence=sequence.id)))

    def _recruits(self) -> Iterator[Ware]:
        draft, warband = self._draft, self._warband
        for group in warband.of_kind(Kind.HENCHMEN):
            about = "You name the price"
            if isinstance(entry := entry_of(draft, warband, group), WarriorType):
                gear = total(Market(draft, warband, group).outfit())
                price = entry.cost + gear + group.experience * VETERAN_PRICE
                about = f"{draft.money(price)}, equipped"
            about += f"; takes {group.experience} XP of veterans" * bool(group.experience)
            yield Ware(value=str(group.id), label=group.name, about=about)

    def buying(self) -> None:
        draft, warrior = self._draft, self._warrior
        self._say_what_is_held()
        self.lines += haggling(self._warband)
        self._ask_who("For whom", self._warband.warriors, stash=True)
        models = f" each, for {warrior.count}" if warrior and warrior.count > 1 else ""
        wares = Market(draft, self._warband, warrior).common()
        self._offer_wares("Buy an item", Act.BUY, [self._ware(each, models) for each in wares])

    def _ware(self, priced: Priced, more: str = "") -> Ware:
        currency = self._draft.charter.house_rules.campaign.currency
        about = f"{price_tag(priced)} {currency}{more}"
        if priced.item and priced.item.only:
            about += f" · {', '.join(priced.item.only)}"
        return Ware(value=priced.name, label=priced.name, about=about)

    def selling(self) -> None:
        draft, warband, warrior = self._draft, self._warband, self._warrior
        self._say_what_is_held()
        self._ask_who("Whose", [each for each in warband.warriors if each.equipment], stash=True)
        market, wares = Market(draft, warband, warrior), self._held(warrior)
        models = f" each, for {warrior.count}" if warrior and warrior.count > 1 else ""
        for ware in wares:
            gold = market.resale(market.price(ware.label))
            ware.about = "You name the price" if gold is None else draft.money(gold) + models
        self._offer_wares("Sell an item", Act.SELL, wares)

    def _held(self, warrior: Warrior | None) -> list[Ware]:
        items = warrior.equipment if warrior else self._warband.stash
        return [Ware(value=str(items.index(item)), label=item) for item in dict.fromkeys(items)]

    def handing_out(self) -> None:
        warrior = self._warrior = self._warrior or next(iter(self._warband.warriors), None)
        self._say_what_is_held()
        self._ask_who("To whom", self._warband.warriors)
        if warrior:
            self._offer_wares(f"Hand to {warrior.name}", Act.HAND, self._held(None))
            self._offer_wares("Put in the stash", Act.STASH, self._held(warrior))

    def seeking(self) -> None:
        sequence, aisle = self._sequence, self._command.aisle
        if not (sequence and (heroes := on_roster(self._warband, sequence.searchers))):
            raise Refusal("No hero has a roll for a rare item. They come after a battle's sale.")
        self._warrior = self._warrior if self._warrior in heroes else heroes[0]
        self.lines.append(f"{self._warrior.name} rolls 2D6 against the rarity of what you pick.")
        self._ask_who("Who searches", heroes)
        aisles = [Ware(value=key, label=label) for key, (label, _) in _AISLES.items()]
        self.menus.append(
            Stall(prompt="Kind", command=self._command, field="aisle", wares=aisles, chosen=aisle)
        )
        wares = [
            self._ware(each, f" · rare {each.rarity}")
            for each in Market(self._draft, self._warband).rare()
            if each.item and each.item.category in _AISLES[aisle][1]
        ]
        self._offer_wares("Seek an item", Act.SEEK, wares)
        form = OpenStepForm(sequence=sequence.id, of=Step.RARE)
        self.offers.append(Offer(label="Another item, or a modifier…", command=form))
