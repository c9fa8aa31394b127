"""Chapters: sealed orders, the reveal, battles, the close.

A family keeps its orders in SEALED documents of its own, and a rule that changes them reads:

    warband = own_secrets(draft)
    require_orders_open(draft, command.chapter)    # menus and buttons carry their chapter
    ...
    acknowledge(draft, warband, "You will ambush the Rats.")    # the receipt and the worksheet

The chapter asks the rest of each `Family`:

- `orders(draft, warband)`: its part of the worksheet, of `/orders show` and of `/gm peek`, or None.
  It only reads. The menus and buttons are left off once orders have closed, and in a peek.
- `reveal(draft)`: the phase is already BATTLES and the pairings are made. The clock may be the
  actor, and a refusal would stop the whole reveal, so it raises none.
- `waiting(draft)`: a `Wait` with `blocks_close` makes the close ask for `force`.
- `close(draft)`: before the chronicle is read and while `campaign.chapter` is still the old one.
  An event that it returns becomes a page of the chronicle. A preview does not call it.
- `streets(draft)`: None without a map, else each warband's streets by name. With a map, streets
  decide the standings and nobody is paired. `streets_held` asks all families.
- `scenarios`: those that it runs itself, by name. A GM can offer them, and a pairing on one calls
  `start(draft, warbands)`, which raises no refusal and returns the id of the battle it arranged.
  If a GM changes the pairing, that battle is cancelled.
"""

from rules.chapter.closing import Close, EndCampaign, Preview
from rules.chapter.deadlines import SetDeadline, SetRhythm
from rules.chapter.dice import seal_dice
from rules.chapter.family import FAMILY
from rules.chapter.model import Chapter, Phase, orders_open, phase, require_orders_open
from rules.chapter.offering import OfferScenarios
from rules.chapter.orders import Rank, Ready, SetDms, Unready
from rules.chapter.pairing import Pair
from rules.chapter.revealing import Reveal, reveal_if_all_ready
from rules.chapter.standings import ShowStandings, streets_held
from rules.chapter.status import ShowChapter
from rules.chapter.worksheet import Peek, ShowOrders, acknowledge

__all__ = [
    "FAMILY", "Chapter", "Close", "EndCampaign", "OfferScenarios", "Pair", "Peek", "Phase",
    "Preview", "Rank", "Ready", "Reveal", "SetDeadline", "SetDms", "SetRhythm", "ShowChapter",
    "ShowOrders", "ShowStandings", "Unready", "acknowledge", "orders_open", "phase",
    "require_orders_open", "reveal_if_all_ready", "seal_dice", "streets_held",
]  # fmt: skip
