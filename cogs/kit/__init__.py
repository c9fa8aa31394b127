"""What every cog shares: dispatch, errors, escaping, size limits, buttons and autocomplete."""

from cogs.kit.cards import (
    Attachment,
    Button,
    Card,
    Choice,
    Form,
    Menu,
    Question,
    Tone,
    buttons,
    card,
    cards_of,
    menu_of,
    plain_buttons,
)
from cogs.kit.controls import name_choices
from cogs.kit.options import Option, required
from cogs.kit.slash import CAMPAIGN, GM, ORDERS, WARBAND, Cog, Root
from cogs.kit.text import (
    bold,
    channel,
    code,
    faces,
    italic,
    moment,
    money,
    person,
    role,
    rolled,
    signed,
    table,
    with_commands,
)

__all__ = [
    "CAMPAIGN", "GM", "ORDERS", "WARBAND", "Attachment", "Button", "Card", "Choice", "Cog", "Form",
    "Menu", "Option", "Question", "Root", "Tone", "bold", "buttons", "card", "cards_of", "channel",
    "code", "faces", "italic", "menu_of", "moment", "money", "name_choices", "person",
    "plain_buttons", "required", "role", "rolled", "signed", "table", "with_commands",
]  # fmt: skip
