"""`/treasury shop`, and its private card."""

from cogs.kit import Card, Choice, Cog, Form, Menu, Question, Tone, buttons, card, plain_buttons
from cogs.kit.text import bold, money
from cogs.warband.trading import TREASURY
from rules.postbattle.commands import Page, Shop
from rules.postbattle.dealing import PriceForm
from rules.postbattle.shop import Deal, ShopShown, Stall

_TITLES = {
    Page.FRONT: "Shop",
    Page.BUY: "Buy",
    Page.SELL: "Sell",
    Page.HAND: "Hand out the stash",
    Page.RARE: "Rare items",
}


@card
def shop_shown(event: ShopShown) -> Card:
    offered = buttons if event.page is Page.FRONT else plain_buttons  # Back is no next step
    return Card(
        _TITLES[event.page],
        "\n".join([*event.news, f"The treasury holds {bold(money(event.gold))}."]),
        event.lines,
        [*map(_menu, event.menus), *offered(event.offers)],
        heading=event.name,
        tone=Tone.SECRET,
        in_place=True,
    )


def _menu(stall: Stall) -> Menu:
    choices = [
        Choice(each.label, each.value, each.about or None, each.value == stall.chosen)
        for each in stall.wares
    ]
    return Menu(stall.prompt, stall.command, stall.field, choices)


@card
def price_form(event: PriceForm) -> Form:
    price = Question("price", "The price of one", required=True)
    return Form("Name a price", Deal(**event.deal.model_dump()), [price])


class ShopCog(Cog):
    shop = TREASURY.runs(Shop, "Buy, hire, sell and hand out the stash, by menus")
