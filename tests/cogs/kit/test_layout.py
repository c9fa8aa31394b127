import pytest

from cogs.kit import Button, Card, Choice, Menu, bold, person, table
from cogs.kit.cards import has_card
from cogs.kit.layout import lay_out
from cogs.kit.text import Voice, escape
from rules.campaign import ShowLog
from rules.core import Event
from tests.support.limits import check_message


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("a__b__c", r"a\_\_b\_\_c"),
        ("[a](b) [c](d)", r"[a]\(b) [c]\(d)"),
        ("<@1> <#2> <t:3> </a:4>", "\\<@\u200b1> \\<#2> \\<t:3> \\</a:4>"),
        ("@everyone", "@\u200beveryone"),
        ("https://example.com", "https:\u200b//example.com"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        (
            "# big\n  > quote\n-# small\n- item\n1. one",
            "\\# big\n  \\> quote\n\\-# small\n\\- item\n1\\. one",
        ),
        ("raid.battles_required [4] (25 gc)", "raid.battles_required [4] (25 gc)"),
    ],
)
def test_text_stays_text(typed, shown):
    assert escape(typed) == shown


def test_only_the_helpers_make_markup():
    voice = Voice({1: 42, 2: None})
    assert voice.markdown(f"{bold('a*')} {person(1)}") == r"**a\*** <@42>"
    assert voice.markdown(person(2)) == "a former player"
    assert voice.markdown(table(["Name"], ["```"])[0]).count("```") == 2


async def laid_out(card):
    messages = await lay_out([card], Voice({}), footer="Campaign")
    for message in messages:
        view = message.to_send().get("view")
        embeds = [embed.to_dict() for embed in message.embeds]
        check_message({"embeds": embeds, "components": view.to_components() if view else []})
    return messages


async def test_a_long_card_is_paged():
    lines = [f"Line {number} {'x' * 90}" for number in range(120)]
    messages = await laid_out(Card("Title", lines=lines))
    shown = "\n".join(embed.description for message in messages for embed in message.embeds)
    assert len(messages) > 1 and shown.splitlines() == lines


async def test_no_screen_of_a_long_card_ends_in_a_heading():
    screens = set()
    for before in range(25, 40):
        lines = [*["Gang won."] * before, bold("Deaths"), "Odo", "Ulf"]
        messages = await laid_out(Card("Chronicle", lines=lines, is_long=True))
        pages = [embed.description for message in messages for embed in message.embeds]
        assert any("**Deaths**\nOdo" in page for page in pages)
        screens.add(len(pages))
    assert screens == {1, 2}


async def test_an_overlong_title_and_line_lose_nothing_and_stay_escaped():
    messages = await laid_out(Card("*" * 200, "a" + "*" * 3000))
    pages = [embed.description for message in messages for embed in message.embeds]
    assert sum(page.count(r"\*") for page in pages) == 3200


async def test_emoji_count_twice_and_none_is_lost():
    lines = ["🎲" * 60] * 40 + ["🎲" * 2500]
    messages = await laid_out(Card("🎲" * 200, "", lines, [Button("🎲" * 60, ShowLog())]))
    pages = [embed.description for message in messages for embed in message.embeds]
    assert "".join(pages).count("🎲") == 200 + 60 * 40 + 2500


async def test_a_very_long_card_is_attached_whole():
    lines = [f"Line {number} {'x' * 90}" for number in range(400)]
    [message] = await laid_out(Card("Title", lines=lines))
    assert message.files[0][1].decode().splitlines() == ["Title", *lines]


async def test_controls_overflow_into_further_menus_and_messages():
    menu = Menu("Page", ShowLog(), "page", [Choice(str(n), n) for n in range(1, 61)])
    pages = [Button(str(n), ShowLog(page=n)) for n in range(1, 17)]
    messages = await laid_out(Card("Title", controls=[menu, *pages]))
    assert [[len(row) for row in each.rows] for each in messages] == [[1, 1, 1, 5, 5], [5, 1]]


def test_every_event_has_a_card():
    assert [tag for tag, kind in Event.registry.items() if not has_card(kind)] == []
