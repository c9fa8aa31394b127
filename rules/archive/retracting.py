"""A player's last fight action is taken back when an opponent agrees, which needs no GM."""

from rules.archive.reverting import revert
from rules.archive.searching import action_numbered, edits_and_dependents
from rules.archive.undone import Undone, announced
from rules.core import Draft, Refusal, rule
from rules.core.needs import Scan
from rules.fight import AnswerTakeBack
from rules.fight.board import FightShown, board_of
from rules.fight.lookup import find_scene
from rules.fight.marking import Remarked
from rules.fight.scene import scene_of


@rule
def answer_take_back(draft: Draft, command: AnswerTakeBack) -> None:
    scene = find_scene(draft, command, closed_too=True)
    scene.require_part()
    fight, asker = scene.fight, scene.fight.asking
    number = fight.latest.get(asker or 0)
    if asker is None or number is None or command.step not in (None, fight.step):
        raise Refusal("Nobody is asking to take an action back, or the game has gone on since.")
    if command.agree and asker == draft.player:
        raise Refusal("It is for your opponent to agree.")
    fight.asking = None
    if not command.agree:
        draft.announce(Remarked(board=board_of(scene), title=f"#{number} stands"))
        return
    entry = draft.fetch(Scan(action_numbered, (number,)))
    edits, blockers = draft.fetch(Scan(edits_and_dependents, (number,)))
    if blockers.total:
        advice = "Ask a GM." if fight.closed else "Use /fight mark, or ask a GM."
        raise Refusal(f"#{blockers.newest} has built on that since. {advice}")
    revert(draft, number, edits)
    events = announced(entry)
    draft.announce(
        Undone(
            number=number, gm=draft.sender, events=events, players=[asker], missed_deadline=False
        )
    )
    draft.restored = [FightShown(board=board_of(scene_of(draft, fight.game)))]
