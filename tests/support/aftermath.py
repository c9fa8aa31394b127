"""Post-battle sequences for tests, without a battle before them."""

from rules.catalogue import lists_of
from rules.core import perform
from rules.postbattle import Aftermath, open_sequence
from rules.postbattle.answering import answer_labels
from rules.postbattle.commands import Choose, Explore, GainExperience
from rules.postbattle.steps import Played
from rules.warband import purse_of, warband_named, warbands, warrior_named
from tests.support.dice import typed
from tests.support.game import ANNA

CAPTAIN, HERO_2, LADS = 1, 2, 3  # the ids that `found` gives with its usual two heroes


def after_game(name="Gang", **details):
    """For `arrange`. Unless told otherwise, everyone fought, against every other warband."""

    def change(draft):
        warband = warband_named(draft, name)
        usual = {
            "title": "Skirmish",
            "fought": [each.id for each in warband.warriors],
            "enemies": [each.id for each in warbands(draft) if each is not warband],
        }
        open_sequence(draft, warband, Aftermath(**usual | details))

    return change


def setting(name="Gang", /, warrior=None, **fields):
    """For `arrange`: set fields of a warband, or of one of its warriors, as if typed."""

    def change(draft):
        warband = warband_named(draft, name)
        owner = warrior_named(warband, warrior) if warrior else warband
        before = owner.model_copy(deep=True)
        for field, value in fields.items():
            setattr(owner, field, value)
        if owner is warband:
            owner.recognise_changes(lists_of(draft), before)
        else:
            owner.recognise(lists_of(draft), None, before)

    return change


def reach_trade(game, actor=ANNA):
    """Play two heroes' lost game up to the sale, with one shard found and no advance."""
    game.do(actor, GainExperience())
    game.do(actor, Explore(dice="1 2"))


class Rehearsal:
    """Rules on a draft that is thrown away, which is quick enough to enumerate a table."""

    def __init__(self, draft):
        self.draft = draft
        self.warband = warband_named(draft, "Gang")
        self._gold = purse_of(draft, self.warband).gold

    def do(self, command, *faces):
        """Fails unless the command rolls exactly these dice. Returns its results."""
        self.draft.dice = typed(*faces)
        perform(self.draft, command)
        self.draft.dice.require_all_used()
        played = self.draft.told[0].event
        assert isinstance(played, Played)
        return "\n".join(played.report.results)

    def choose(self, label, *faces, detail=""):
        return self.do(Choose(label=label, typed=detail), *faces)

    @property
    def choices(self):
        return answer_labels(self.draft)

    @property
    def earned(self):
        return purse_of(self.draft, self.warband).gold - self._gold

    def __getitem__(self, name):
        return warrior_named(self.warband, name)


def rehearse(game, *changes):
    draft = game.read(lambda draft: draft, ANNA)
    for change in changes:
        change(draft)
    return Rehearsal(draft)
