"""The fight: the state of a game's models, and the actions that change it.

Every battle has one. A fight stores no line-up: each action builds a `Scene`, which the game fills
in through `on_lineup`. There a family may:

- keep reserves off the table with `figure.absent`, or a whole side with `force.gone`;
- add a side without a warband, `Force(-1, "Monsters", player)`, and models with `force.add`;
- set `force.rout_at`, `tests_rout`, `may_rout` and `takes_turns`, and `scene.switches`;
- put `scene.notes` and `scene.offers` on the card;
- count the turns itself: set `scene.passes_turn`, and call `follow_turn` from its own rule.

It hears of the fight through `on_casualty`, `on_turn`, `on_rout` and `after_action`.
`battle_of(scene)` says whether the game is a battle of its own.

A game that is no battle is named like its document and its live card, as `raid:3`. It calls
`open_fight` and `end_fight`, listens to `find_games`, adds its warband with `force_of`, and puts
`attack_offers` on its card. `Fight.felled` keeps who put whom out of action.
"""

from rules.fight.aiming import Aim, Go, attack_offers
from rules.fight.attacking import FightOn, MakeAttack, Repeat, Shoot
from rules.fight.battles import battle_of
from rules.fight.family import FAMILY
from rules.fight.forces import Figure, Force, force_of
from rules.fight.lookup import ShowFight
from rules.fight.marking import AnswerTakeBack, AskTakeBack, GiveProfile, Mark
from rules.fight.menus import Choose
from rules.fight.model import Felling, Fight
from rules.fight.nerves import BreakAway, Cast, Fall, Hit, TakeTest, Trial
from rules.fight.scene import (
    Scene,
    after_action,
    end_fight,
    fight_of,
    find_games,
    on_casualty,
    on_lineup,
    on_rout,
    on_turn,
    open_fight,
    scene_of,
)
from rules.fight.turns import PassTurn, Rout, begin_turn, follow_turn
from rules.fight.weighing import ShowOdds

__all__ = [
    "FAMILY",
    "Aim",
    "AnswerTakeBack",
    "AskTakeBack",
    "BreakAway",
    "Cast",
    "Choose",
    "Fall",
    "Felling",
    "Fight",
    "FightOn",
    "Figure",
    "Force",
    "GiveProfile",
    "Go",
    "Hit",
    "MakeAttack",
    "Mark",
    "PassTurn",
    "Repeat",
    "Rout",
    "Scene",
    "Shoot",
    "ShowFight",
    "ShowOdds",
    "TakeTest",
    "Trial",
    "after_action",
    "attack_offers",
    "battle_of",
    "begin_turn",
    "end_fight",
    "fight_of",
    "find_games",
    "follow_turn",
    "force_of",
    "on_casualty",
    "on_lineup",
    "on_rout",
    "on_turn",
    "open_fight",
    "scene_of",
]
