from discord import ButtonStyle

from cogs.kit.views import Face, recycle, view_of

RED = [[Face(ButtonStyle.danger, "Rout", "1|a"), Face(ButtonStyle.danger, "Burn", "1|b")]]
BLUE = [[Face(ButtonStyle.primary, "Search", "2|c"), Face(ButtonStyle.secondary, "Log", "2|d")]]


def shown(view):
    return [
        [Face(ButtonStyle(each["style"]), each["label"], each["custom_id"]) for each in row]
        for row in (row["components"] for row in view.to_components())
    ]


async def test_a_view_that_was_sent_shows_nothing_of_its_last_card():
    recycle(sent := view_of(RED))
    view = view_of(BLUE)
    assert view is sent and shown(view) == BLUE


async def test_views_that_are_yet_to_be_sent_are_not_shared():
    recycle(view_of(RED))
    red, blue = view_of(RED), view_of(BLUE)
    assert (shown(red), shown(blue)) == (RED, BLUE)


async def test_a_view_is_reused_only_for_the_same_rows():
    recycle(view_of(RED))
    one_above_the_other = [[face] for face in BLUE[0]]
    assert shown(view_of(one_above_the_other)) == one_above_the_other
