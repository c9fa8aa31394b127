import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.archive import Undo
from rules.core import Refusal
from rules.core.event import EVERYONE
from rules.core.names import tidy
from rules.rosters import ConfirmImport, ExportRoster, PasteRoster, PreviewImport, read_roster
from rules.rosters.exporting import RosterExported
from rules.rosters.importing import CancelImport, ImportPreviewed, RosterImported
from rules.rosters.table import to_table
from rules.warband import (
    Absence,
    EditWarrior,
    Kind,
    Warband,
    Warrior,
    before_trading,
    purse_of,
    rating,
    roster_changed,
    take,
    warband_named,
)
from rules.warband.approval import Answer
from rules.warband.secrets import Peeked
from tests.support.game import ANNA, BORIS, GM, every, gm_for, one
from tests.support.samples import CSV, SAMPLES

NAME = "Weiße Wölfe"


def asked(data=CSV, **options):
    sheet = read_roster(data.encode() if isinstance(data, str) else data)
    return PreviewImport(sheet=sheet, **options)


def preview(game, data=CSV, actor=ANNA, **options):
    return one(game.do(actor, asked(data, **options)), ImportPreviewed)


def imported(game, data=CSV, actor=ANNA, **options):
    return game.do(actor, ConfirmImport(pending=preview(game, data, actor, **options).pending))


def public(outcome):
    return [told.event for told in outcome.told if told.audience == EVERYONE]


@pytest.mark.parametrize("format", SAMPLES)
def test_an_import_founds_the_warband(game, format):
    imported(game, SAMPLES[format])
    warband = game.warband(NAME)
    assert (rating(warband), warband.models, warband.wyrdstone) == (106, 8, 3)
    assert warband.warrior(warband.leader).name == "Jürgen" and game.purse(NAME).gold == 73


def test_a_preview_is_private_founds_nothing_and_outlives_a_restart(game):
    outcome = game.do(ANNA, asked())
    assert not public(outcome) and outcome.entry.number is None
    assert game.read(lambda draft: draft.all(Warband)) == []
    game.restart()
    confirm = ConfirmImport(pending=one(outcome, ImportPreviewed).pending)
    assert "somebody else's" in game.refused(BORIS, confirm)
    assert one(game.do(ANNA, confirm), RosterImported).founded
    assert "used or replaced" in game.refused(ANNA, confirm)


def test_a_cancelled_or_replaced_preview_cannot_be_confirmed(game):
    first, second = preview(game), preview(game)
    game.do(ANNA, CancelImport(pending=second.pending))
    for each in (first, second):
        assert "used or replaced" in game.refused(ANNA, ConfirmImport(pending=each.pending))


def test_a_second_import_shows_the_differences_and_keeps_what_the_bot_tracks(game):
    imported(game)

    def play(draft):
        warband = warband_named(draft, NAME)
        warband.slaves, purse_of(draft, warband).ambush_points = 2, 4
        warband.warriors[0].notes.append("Old battle wound")
        warband.warriors[3].absences.append(Absence(games=1, reason="surrendered"))

    game.arrange(play)
    ids = {warrior.name: warrior.id for warrior in game.warband(NAME).warriors}
    newer = CSV.replace("Ilse,hero,Champion", "Kurt,hero,Youngblood").replace(",73,", ",50,")
    newer = newer.replace('21,,"Hammer', '24,,"Axe').replace("Swordsman,4", "Swordsman,3")
    shown = preview(game, newer.replace("equipment", "equipment,notes"))
    assert shown.changes == [
        "Leaves: Ilse (hero, Champion, 8 XP).",
        "Jürgen: experience 21 → 24; equipment +Axe, −Hammer.",
        "Joins: Kurt (hero, Youngblood, 8 XP).",
        "Pack: count 4 → 3.",
    ]
    game.do(ANNA, ConfirmImport(pending=shown.pending))
    warband, purse = game.warband(NAME), game.purse(NAME)
    assert (warband.slaves, purse.ambush_points, purse.gold) == (2, 4, 50)
    assert warband.warrior(ids["Jürgen"]).notes == ["Old battle wound"]
    assert warband.warrior(ids["Pack"]).present == 2 and warband.warrior(ids["Ilse"]) is None


def test_what_a_file_does_not_say_or_says_unclearly_stays(game):
    imported(game)
    before = game.warband(NAME)
    imported(game, "name,kind\nJürgen,hero\nIlse,hero\nMab,hired sword\nPack,group\nBär,baer")
    assert game.warband(NAME) == before and game.purse(NAME).gold == 73


def test_the_leader_stays_until_he_leaves_or_the_file_names_another(game):
    imported(game, "name,kind\nA,hero\nB,hero\nC,hero", name="Band")
    for lines, leader in [("B,hero\nA,hero", "A"), ("B,hero,x\nA,hero", "B"), ("A,hero", "A")]:
        imported(game, f"name,kind,leader\n{lines}")
        warband = game.warband("Band")
        assert warband.warrior(warband.leader).name == leader


def test_a_bare_roster_gets_a_name_and_no_gold_and_says_so(game):
    shown = preview(game, "name,kind\nOdo,hero")
    assert (shown.warband.name, shown.gold, len(shown.remarks)) == ("Odo's warband", 0, 2)


def test_gold_spent_after_the_preview_stays_spent(game):
    imported(game)
    shown = preview(game, CSV.replace(",73,", ",83,"))
    game.arrange(lambda draft: take(draft, warband_named(draft, NAME), 50, "Spent"))
    game.do(ANNA, ConfirmImport(pending=shown.pending))
    assert game.purse(NAME).gold == 73 - 50 + 10


def test_the_channel_cannot_tell_whether_the_gold_changed(game):
    imported(game)
    assert public(imported(game)) == public(imported(game, CSV.replace(",73,", ",999,")))


def test_confirm_never_does_more_than_the_preview_showed(game):
    imported(game)
    shown = preview(game)
    game.do(ANNA, EditWarrior(warrior="Ilse", experience=12))
    with pytest.raises(Refusal, match="has changed since") as refusal:
        game.do(ANNA, ConfirmImport(pending=shown.pending))
    again = one(game.do(ANNA, refusal.value.offers[0].command), ImportPreviewed)
    assert again.changes == ["Ilse: experience 12 → 8."]


def test_an_import_can_wait_for_approval_without_showing_the_gm_the_gold(game):
    game.rule("warband.approval", "on")
    confirm = ConfirmImport(pending=preview(game).pending)
    game.do(ANNA, confirm)
    assert "waiting for a GM" in game.refused(ANNA, confirm)
    preview(game, "name,kind\nOdo,hero")
    approved = game.do(GM, Answer(proposal=1, approve=True))
    assert game.purse(NAME).gold == 73 and not every(approved, Peeked)
    assert [each.player for each in approved.letters if not each.is_public] == [
        game.warband(NAME).player
    ]


def test_a_gm_importing_or_exporting_for_a_player_peeks(game):
    shown = preview(game, actor=gm_for(ANNA))
    assert every(game.do(GM, ConfirmImport(pending=shown.pending)), Peeked)
    assert every(game.do(gm_for(ANNA), asked()), Peeked)
    assert every(game.do(gm_for(ANNA), ExportRoster()), Peeked)
    assert not every(game.do(ANNA, ExportRoster()), Peeked)
    assert "Only a GM" in game.refused(BORIS, PasteRoster(user=ANNA.user, lines=CSV))


def test_a_taken_name_is_refused_at_the_preview(game):
    imported(game)
    assert "already a warband called" in game.refused(BORIS, asked())


def test_families_hear_of_the_finished_roster_and_can_refuse_a_second_import(game, monkeypatch):
    def frozen(draft, warband):
        raise Refusal("Frozen.")

    heard = set()
    monkeypatch.setattr(roster_changed, "_listeners", [lambda _, band: heard.add(band.models)])
    imported(game)
    shown = preview(game)
    monkeypatch.setattr(before_trading, "_listeners", [frozen])
    assert game.refused(ANNA, ConfirmImport(pending=shown.pending)) == "Frozen."
    assert heard == {8}


WORDS = st.text("ab ßä'\"=+-@,;|()#1", min_size=1, max_size=8).map(tidy).filter(bool)
LISTS = st.lists(WORDS, max_size=3)
WARRIORS = st.builds(
    Warrior,
    name=WORDS,
    kind=st.sampled_from(Kind),
    type=WORDS,
    race=WORDS,
    experience=st.integers(0, 999),
    large=st.booleans(),
    profile=st.dictionaries(st.sampled_from(["M", "WS", "Ld"]), st.integers(0, 10)),
    changes=st.dictionaries(st.sampled_from(["T", "BS"]), st.integers(-2, 2)),
    equipment=LISTS,
    skills=LISTS,
    notes=LISTS,
    base_rating=st.none() | st.integers(0, 99),
    upkeep=st.none() | st.integers(0, 99),
)


@settings(suppress_health_check=list(HealthCheck))
@given(WORDS, st.lists(WARRIORS, max_size=3, unique_by=lambda w: w.name.casefold()), LISTS, LISTS)
def test_any_export_imports_back_equal(game, name, warriors, stash, notes):
    warriors = [each.model_copy(update={"id": id}) for id, each in enumerate(warriors, 1)]
    heroes = [each.id for each in warriors if each.kind is Kind.HERO]
    warband = Warband(name=name, faction=name, alignment="evil", player=0, warriors=warriors)
    warband.stash, warband.notes, warband.leader = stash, notes, max(heroes, default=None)
    shown = preview(game, to_table(warband, 17))
    own = {"id", "player", "last_warrior"}
    assert shown.warband.model_dump(exclude=own) == warband.model_dump(exclude=own)
    assert (shown.gold, shown.remarks) == (17, [])


def test_importing_ones_own_export_changes_nothing(game):
    imported(game, SAMPLES["yml"])
    export = one(game.do(ANNA, ExportRoster()), RosterExported)
    shown = preview(game, to_table(export.warband, export.gold))
    assert (shown.changes, shown.gold, shown.warband) == ([], 73, game.warband(NAME))


def test_a_gm_can_undo_an_import_even_after_another_preview(game):
    imported(game)
    before = game.warband(NAME)
    imported(game, "name,kind,count\n,gold,200\nOdo,hero")
    preview(game)
    game.do(GM, Undo())
    assert game.warband(NAME).warriors == before.warriors and game.purse(NAME).gold == 73
