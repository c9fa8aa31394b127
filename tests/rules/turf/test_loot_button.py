"""My loot, when several sequences wait."""

from cogs.kit import cards_of
from rules.postbattle import PostBattle
from rules.postbattle.commands import ShowSequence
from tests.support.war import War


def test_my_loot_opens_this_chapters_and_not_the_oldest(game):
    war = War(game, Reavers="Elm")
    war.give("Reavers", "Abbey")
    for _ in range(2):
        war.reveal()
        war.close()
    _, latest = game.read(lambda draft: draft.all(PostBattle))
    [card] = cards_of([told.event for told in war.do("Reavers", ShowSequence(loot=True)).told])
    assert card.controls[0].command.sequence == latest.id
