"""The post-battle sequence: injuries, experience, exploration, trade and upkeep.

When a game ends, describe each warband's part in an `Aftermath`, call `open_sequence`, and put
`first_step` on the game's card. Its `steps` are `AFTER_BATTLE`, `AFTER_SPECIAL` or `AFTER_BRAWL`;
`open_loot` is for the close of a Turf War turn. Before a game, call `require_injuries_rolled`.

`roll_hidden_treasure`, `roll_armourer` and `roll_artefact` give a find to a warband and return a
`Report` to put in an event, which `cogs.postbattle.report_card` shows.
"""

from rules.postbattle.advances import before_promotion
from rules.postbattle.clerk import Report
from rules.postbattle.experience import opening_offers
from rules.postbattle.family import FAMILY
from rules.postbattle.harm import OLD_BATTLE_WOUND, HenchmanInjury, injure_henchman
from rules.postbattle.model import (
    AFTER_BATTLE,
    AFTER_BRAWL,
    AFTER_SPECIAL,
    Aftermath,
    Foe,
    PostBattle,
    Step,
)
from rules.postbattle.prizes import roll_armourer, roll_artefact, roll_hidden_treasure
from rules.postbattle.sequence import (
    first_step,
    injuries_owed,
    injuries_settled,
    leader_lost,
    open_loot,
    open_sequence,
    require_injuries_rolled,
)
from rules.postbattle.upkeep import collect_upkeep

__all__ = [
    "AFTER_BATTLE", "AFTER_BRAWL", "AFTER_SPECIAL", "FAMILY", "OLD_BATTLE_WOUND", "Aftermath",
    "Foe", "HenchmanInjury", "PostBattle", "Report", "Step", "before_promotion", "collect_upkeep",
    "first_step", "injure_henchman", "injuries_owed", "injuries_settled", "leader_lost",
    "open_loot", "open_sequence", "opening_offers", "require_injuries_rolled", "roll_armourer",
    "roll_artefact", "roll_hidden_treasure",
]  # fmt: skip
