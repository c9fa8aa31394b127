"""Campaigns for measuring the log: long ones, and ones with the largest roster."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

from benchmarks import campaigns
from bot.history import log_rows, packed
from rules.battle import Battle, Cancel, Settle, StartBattle
from rules.battle.model import battle_game
from rules.campaign import Adjust, Stock
from rules.core import limits
from rules.fight import MakeAttack, PassTurn, scene_of
from rules.raid import Burn, EndRaid, EndTurn, Search, StartRaid
from rules.records.model import SLOTS, Deed, Grave
from rules.warband import CreateWarband, Kind, Recruit
from rules.warband.trading import Buy
from tests.support import story
from tests.support.game import ANNA, BORIS, GM, Game, person

PLAYED = 1000  # actions; a longer campaign repeats them under new numbers
EARLY = 74  # an action that can be undone: the first after the founding of eight warbands


def built(path, actions):
    """A campaign of about so many actions, with a finished raid for every dozen or so."""
    with closing(Game(path)) as game:
        campaigns.new(game)
        assert _do(game, GM, Adjust(warband="Band 1", field=Stock.GOLD, amount=5)) == EARLY
        for actor, command in _raids(game):
            if isinstance(command, Adjust) and _last_number(game) >= PLAYED + EARLY:
                break
            _do(game, actor, command)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM outbox")
        _repeat(db, actions)
    return path


def _last_number(game):
    return game.read(lambda draft: draft.number) - 1


def _do(game, actor, command):
    return game.wait(game.engine.run(game.id, actor, command, _action_id(game))).entry.number


def _action_id(game):
    return str(10**18 + int(game.next_action()) * 7919**2)  # as long as Discord's


def _raids(game):
    raid = [StartRaid(), *[Search(), Search(), EndTurn()] * 2, Burn(building=1), EndRaid(dice="6")]
    for band in cycle(range(1, 9)):
        yield GM, Adjust(warband=f"Band {band}", field=Stock.BATTLES_SINCE_RAID, amount=5)
        yield from ((person(GM.user + band), step) for step in raid)
        yield from story.aftermath(game)


def _repeat(db, actions):
    """Append copies of the raids, each with finished documents of its own."""
    played = [entry for _, entry in log_rows(db, "number > ?", EARLY)][::-1]
    audiences = [
        row for (row,) in db.execute("SELECT audiences FROM log WHERE number > ?", [EARLY])
    ]
    finished = db.execute(
        "SELECT tag, id, labels, body FROM documents WHERE archived AND (tag != ? OR id >= ?)",
        [Deed.tag, (EARLY + 1) * SLOTS],  # the founding is not repeated, nor are its deeds
    ).fetchall()
    kinds, numbers = {tag for tag, *_ in finished}, count(EARLY + len(played) + 1)
    for shift in islice(count(len(played), len(played)), round(actions / len(played)) - 1):
        for written, audience in zip(played, audiences, strict=True):
            entry = _shifted(json.loads(written), next(numbers), kinds, shift)
            body = packed(json.dumps(entry, separators=(",", ":"), ensure_ascii=False))
            values = entry["action"], entry["number"], audience, body
            db.execute("INSERT INTO log VALUES (NULL, 1, ?, ?, 1, ?, ?, NULL)", values)
        db.executemany(
            "INSERT INTO documents VALUES (1, ?1, ?2, 1, NULL, ?3, json_set(?4, '$.id', ?2))",
            [(tag, _moved(tag, id, shift), labels, body) for tag, id, labels, body in finished],
        )


def _moved(tag, id, shift):
    """Return a copy's id. That of a deed or a grave follows from its action's number."""
    return id + shift * (SLOTS if tag in (Deed.tag, Grave.tag) else 1)


def _shifted(entry, number, kinds, shift):
    for change in entry["changes"]:
        if change["tag"] in kinds:
            change["id"] += shift
            for path, _, new in change["diff"]:
                if not path:
                    new[0]["id"] += shift
        elif change["tag"] == "warband":  # its lists stay as the played actions left them
            change["diff"] = [each for each in change["diff"] if type(each[0][-1]) is str]
    return entry | {"number": number, "action": str(2 * 10**18 + number * 7919**2)}


def released(path, actions):
    """Release 1.1's fixture, with its log repeated up to about so many actions."""
    shutil.copy(Path(__file__).parents[1] / "tests/fixtures/release-1.1.db", path)
    with closing(sqlite3.connect(path)) as db, db:
        [(last, rows)] = db.execute("SELECT max(position), count(*) FROM log")
        for copy in range(1, actions // rows):
            db.execute(
                "INSERT INTO log SELECT NULL, campaign, action || '-' || ?, number, chapter,"
                " audiences, entry FROM log WHERE position <= ?",
                [copy, last],
            )
    return path


def bytes_an_action(folder, actions=300):
    """What the database grows by, for each kind of action, with usual rosters and the largest."""
    rosters = {"a usual roster": _usual, "the largest roster": _largest}
    return {
        f"{kind}, {roster}": _growth(folder / f"{kind}, {roster}.db", muster, steps, actions)
        for roster, muster in rosters.items()
        for kind, steps in _ORDINARY.items()
    }


def _growth(path, muster, steps, actions):
    with closing(Game(path)) as game:
        for actor, name in ((ANNA, "Gang"), (BORIS, "Rats")):
            _do(game, actor, CreateWarband(name=name))
            muster(game, actor)
        grown = 0
        for actor, command in islice(_only(game, steps), actions):
            before = _size(game)
            _do(game, actor, command)
            grown += _size(game) - before
        return grown / actions


def _usual(game, actor):
    for index in range(8):
        kind, models = (Kind.HERO, 1) if index < 5 else (Kind.HENCHMEN, 3)
        details = {"profile": campaigns.PROFILE, "equipment": "Sword, Dagger, Light Armour"}
        _do(game, actor, Recruit(name=f"Warrior {index}", kind=kind, count=models, **details))


def _largest(game, actor):
    equipment = ", ".join(f"Heirloom number {each}" for each in range(40))
    for index in range(limits.MODELS):
        name = f"Warrior {index} ".ljust(limits.NAME, "x")
        kind = Kind.HERO if index < 6 else Kind.HENCHMEN
        details = {"profile": campaigns.PROFILE, "equipment": equipment}
        _do(game, actor, Recruit(name=name, kind=kind, **details))


def _only(game, steps):
    """The steps that are to be measured; those that lead up to them are done on the way."""
    for actor, command, measured in steps(game):
        if measured:
            yield actor, command
        else:
            _do(game, actor, command)


def _purchases(game):
    return ((ANNA, Buy(item=f"Trinket {each}", price=1), True) for each in count())


def _searches(game):
    while True:
        yield GM, Adjust(warband="Gang", field=Stock.BATTLES_SINCE_RAID, amount=5), False
        yield ANNA, StartRaid(), False
        for step in [Search(), Search(), EndTurn()] * 2:
            yield ANNA, step, isinstance(step, Search)
        yield ANNA, EndRaid(dice="6"), False
        yield from ((*step, False) for step in story.aftermath(game))


def _post_battle_steps(game):
    while True:
        yield ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish"), False
        yield GM, Settle(names=["Gang"]), False
        yield from ((*step, True) for step in story.aftermath(game))


def _fight_actions(game):
    """Pairs fight in strike order until a side would rout, with the turns that they pass."""
    while True:
        yield ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish"), False
        [battle] = game.read(lambda draft: draft.all(Battle))
        for turn in count():
            sides = game.read(partial(_able, battle_game(battle.id)))
            if any(must_test or not able for able, must_test in sides):
                break
            (ours, _), (theirs, _) = sides
            order = MakeAttack(attacker=ours[-1], target=theirs[-1], both=True)
            yield ANNA, order if turn % 5 else PassTurn(), True
        yield GM, Cancel(), False


def _able(name, draft):
    scene = scene_of(draft, name)
    return [
        ([each.id for each in force.figures if scene.can_act(each)], scene.must_test_rout(force))
        for force in scene.forces
    ]


_ORDINARY = {
    "a fight action": _fight_actions,
    "a purchase": _purchases,
    "a search": _searches,
    "a post-battle step": _post_battle_steps,
}


def _size(game):
    """With its letters gone, as they are once they have been delivered."""
    database = game.store.database
    game.wait(database.rows("DELETE FROM outbox"))
    sql = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return game.wait(database.rows(sql))[0][0]
