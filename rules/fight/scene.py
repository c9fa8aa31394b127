"""A fight as one action sees it, and the hooks by which a game describes and follows it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rules.catalogue import lists_of
from rules.combat import Condition, Fighter, State, Switches, rout_threshold, wielding
from rules.combat.house_rules import switches_of
from rules.core import Draft, Hook, Offer, Refusal, folded, listed
from rules.fight.forces import Figure, Force
from rules.fight.model import Felling, Fight, pair_of
from rules.warband import Stat


@dataclass
class Scene:
    """A stored fight, with what its game says of it in `on_lineup`."""

    draft: Draft
    fight: Fight
    switches: Switches
    title: str = ""
    forces: list[Force] = field(default_factory=list)  # in the order of their turns
    first: int | None = None  # the side that has the first turn, if the game says
    offers: list[Offer] = field(default_factory=list)  # for the card: at most three
    notes: list[str] = field(default_factory=list)
    passes_turn: Offer | None = None  # the game's own command, if it counts the turns itself
    figures: dict[str, Figure] = field(default_factory=dict)  # filled in after `on_lineup`

    @property
    def active(self) -> int | None:
        """The side whose turn it is, if that is known."""
        return self.fight.active or self.first

    def force(self, id: int | None) -> Force | None:
        return next((force for force in self.forces if force.id == id), None)

    def force_of(self, figure: Figure) -> Force:
        return next(force for force in self.forces if force.id == figure.side)

    def figure(self, id: str) -> Figure:
        if id not in self.figures:
            raise Refusal("That model is no longer in this game. See /fight status.")
        return self.figures[id]

    def is_in_game(self, force: Force) -> bool:
        return not (force.gone or force.id in self.fight.routed)

    def why_absent(self, figure: Figure) -> str:
        return figure.absent if self.is_in_game(self.force_of(figure)) else "has left the game"

    def state(self, figure: Figure) -> State:
        return self.fight.state(figure.id)

    def can_be_hit(self, figure: Figure) -> bool:
        return self.state(figure) is not State.OUT_OF_ACTION and not self.why_absent(figure)

    def can_act(self, figure: Figure) -> bool:
        rest = self.fight.conditions.get(figure.id)
        is_fit = self.state(figure) is State.STANDING and not (rest and rest.stupefied)
        return is_fit and not self.why_absent(figure)

    def profile(self, figure: Figure) -> dict[Stat, int]:
        return {**self.fight.profiles.get(figure.group_id, {}), **figure.profile}

    def wounds(self, figure: Figure) -> int | None:
        """Return the Wounds that he has left, or None if his profile does not say."""
        if self.state(figure) is State.OUT_OF_ACTION:
            return 0
        full = self.profile(figure).get("W")
        return None if full is None else max(full - self.fight.lost.get(figure.id, 0), 0)

    def fighter(self, figure: Figure, weapons: list[str] | None = None) -> Fighter:
        """Return him for the engine, holding these weapons, or else those that he last chose."""
        if why := self.why_absent(figure):
            raise Refusal(f"{figure.label} {why}.")
        fighter = replace(
            figure.muster(),
            name=figure.label,
            profile=self.profile(figure),
            condition=self.fight.condition(figure.id),
        )
        held = self.fight.hands.get(figure.id) if weapons is None else weapons
        return wielding(fighter, held, lists_of(self.draft)) if held else fighter

    def foes(self, figure: Figure, earlier_only: bool = False) -> list[Figure]:
        """Return those still on the table whom he has fought in the last turn or this one."""
        keys = [*self.fight.earlier_bouts, *(() if earlier_only else self.fight.bouts)]
        ids = [id for pair in map(pair_of, keys) if figure.id in pair for id in pair]
        foes = (self.figures.get(id) for id in dict.fromkeys(ids) if id != figure.id)
        return [each for each in foes if each and self.can_be_hit(each)]

    def has_struck(self, figure: Figure) -> bool:
        """Whether he has attacked somebody in close combat in this turn."""
        return any(pair_of(key)[0] == figure.id for key in self.fight.bouts)

    def has_acted(self, figure: Figure, shooting: bool) -> bool:
        return figure.id in self.fight.have_shot if shooting else self.has_struck(figure)

    def leader(self, force: Force) -> Figure | None:
        id = force.warband.leader if force.warband else None
        leaders = (each for each in force.figures if each.warrior and each.warrior.id == id)
        return next((each for each in leaders if not each.absent), None)

    def lender(self, figure: Figure) -> Figure | None:
        """Return the leader whose Leadership he may borrow, if they are near enough."""
        leader = self.leader(self.force_of(figure))
        is_fit = leader and leader is not figure and self.state(leader) is State.STANDING
        return leader if is_fit else None

    def out_of_action(self, force: Force) -> list[Figure]:
        return [each for each in force.figures if self.state(each) is State.OUT_OF_ACTION]

    def rout_at(self, force: Force) -> int:
        return force.rout_at or rout_threshold(len(force.figures), self.switches)

    def must_test_rout(self, force: Force) -> bool:
        return force.tests_rout and len(self.out_of_action(force)) >= self.rout_at(force)

    def keep(
        self, figure: Figure, condition: Condition, by: Figure | None = None, cause: str = ""
    ) -> None:
        """Store a model's condition, and tell the game if he goes out of action or comes back."""
        was_out = self.state(figure) is State.OUT_OF_ACTION
        is_out = condition.state is State.OUT_OF_ACTION
        self.fight.keep(figure.id, condition)
        if is_out and not was_out:
            self.fight.felled[figure.id] = Felling(
                victim=figure.name,
                turn=self.fight.turn,
                by=by.id if by else "",
                victor=by.name if by else "",
                cause=cause,
            )
            on_casualty(self, figure, by, 1)
        elif was_out and not is_out:
            felling = self.fight.felled.pop(figure.id, None)
            on_casualty(self, figure, self.figures.get(felling.by) if felling else None, -1)

    def bring_on(self, figure: Figure) -> None:
        """Put an awaited model on the table, with the rest of his group."""
        if warrior := figure.warrior:
            self.fight.arrived.append(warrior.id)
            for each in self.force_of(figure).models_of(warrior.id):
                each.absent, each.is_awaited = "", False

    @property
    def typed_dice(self) -> int:
        return sum(roll.typed for roll in self.draft.dice.rolls)

    # Rights

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(force.player for force in self.forces if force.player))

    @property
    def acts_as_gm(self) -> bool:
        return self.draft.acts_as_gm

    def own_forces(self) -> list[Force]:
        """Return the sides that the acting player moves. A GM who has none moves them all."""
        if self.draft.player not in self.players:
            return self.forces if self.acts_as_gm else []
        return [force for force in self.forces if force.player in (None, self.draft.player)]

    def require_part(self) -> None:
        if not self.own_forces():
            names = listed(force.name for force in self.forces if force.player)
            raise Refusal(f"That is for the players of this game: {names}.")

    def control(self, force: Force) -> None:
        """Let the side's player go on, or a GM in their place."""
        self.require_part()
        if force.player:
            self.draft.act_as(
                force.player, f"Only the player of {force.name}, or a GM, can do that."
            )


find_games: Hook[[Draft, list[str]]] = Hook()
"""Add the games under way, other than battles, that the acting player is in: `raid:3`."""

on_lineup: Hook[[Scene]] = Hook()
"""Describe `scene.fight.game` if it is yours: add or alter forces, switches, offers and notes.

A battle's fielded warbands are there already. This runs for queries too, so store nothing."""

on_casualty: Hook[[Scene, Figure, Figure | None, int]] = Hook()
"""A model is put out of action, perhaps by another (1), or that is corrected (-1)."""

on_turn: Hook[[Scene, Force]] = Hook()
"""A side's turn begins by `/fight turn`. Its card comes next, with the scene's notes and offers."""

after_action: Hook[[Scene]] = Hook()
"""An action of the fight is done, and its card is told."""

on_rout: Hook[[Scene, Force]] = Hook()
"""A side has routed, and its card is told. A battle with one side left is reported afterwards."""


def fight_of(draft: Draft, game: str) -> Fight | None:
    """Return a game's fight, until its result stands."""
    return next(iter(draft.all(Fight, game)), None)


def open_fight(draft: Draft, game: str) -> Fight:
    """Call this as a game begins. One that an earlier release began gets its fight when used."""
    return fight_of(draft, game) or draft.add(Fight(id=draft.next_id(Fight), game=game))


def end_fight(draft: Draft, game: str) -> None:
    """Call this when a game is over. A fight that nobody used is not kept."""
    if (fight := fight_of(draft, game)) and fight.is_used:
        fight.closed = fight.over = True
    elif fight:
        draft.remove(fight)


def scene_of(draft: Draft, game: str) -> Scene:
    """Ask a game who is on its table. The scene has no forces unless the game is under way."""
    scene = Scene(draft, fight_of(draft, game) or Fight(game=game), switches_of(draft))
    on_lineup(scene)
    scene.figures = {each.id: each for force in scene.forces for each in force.figures}
    for force in scene.forces:
        own = Counter(folded(each.name) for each in force.figures)
        for each in force.figures:
            if own[folded(each.name)] > 1 and each.name != each.group:
                each.name = f"{each.group} #{each.number}"  # a hero is called `Lads 2`
    uses = Counter(folded(each.name) for each in scene.figures.values())
    for force in scene.forces:
        for each in force.figures:
            each.label = each.name + f" ({force.name})" * (uses[folded(each.name)] > 1)
    return scene
