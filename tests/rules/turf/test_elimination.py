from rules.battle import StartBattle
from rules.postbattle import PostBattle, open_loot
from rules.turf.closing import close
from rules.warband import Dismiss, warband_named
from tests.support.war import War


def test_a_warband_that_must_stay_for_a_game_keeps_what_it_is_owed(game):
    def owe_and_close(draft):
        open_loot(draft, warband_named(draft, "Reavers"), "Still owed", 1)
        draft.announce(close(draft))

    war = War(game, Reavers="Elm", Rats="Hill", Orcs="Abbey")
    war.do("Reavers", Dismiss(warrior="Captain"))
    war.do("Reavers", Dismiss(warrior="Hero 2"))
    war.do("Reavers", StartBattle(opponents=["Orcs"]))
    war.reveal(Rats="Elm")

    game.arrange(owe_and_close)

    assert not game.warband("Reavers").retired and not war.streets("Reavers")
    owed = game.read(lambda draft: draft.all(PostBattle))
    assert "Still owed" in [each.aftermath.title for each in owed]
