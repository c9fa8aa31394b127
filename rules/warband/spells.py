"""Rolling a wizard's or a priest's spells. They stand among his skills."""

from collections.abc import Iterator

from rules.catalogue import Spell, lists_of
from rules.core import Draft, Offer, Refusal, Rolling, named, rule
from rules.warband.listed import entry_of
from rules.warband.lookup import own_warband, warrior_named
from rules.warband.model import Warband, Warrior
from rules.warband.mustered import Mustered

_TWO_SPELLS = "2 spells"  # a special rule in the lists


def lores_of(draft: Draft, warband: Warband, warrior: Warrior) -> tuple[str, ...]:
    entry = entry_of(draft, warband, warrior)
    return entry.magic if entry else ()


def spells_known(draft: Draft, warrior: Warrior) -> list[Spell]:
    lists = lists_of(draft)
    return [spell for skill in warrior.skills for spell in lists.candidates(Spell, skill)]


def owes_spell(draft: Draft, warband: Warband, warrior: Warrior) -> bool:
    """Whether he knows fewer spells than he starts with."""
    entry = entry_of(draft, warband, warrior)
    if not (entry and entry.magic):
        return False
    known = {spell.name for spell in spells_known(draft, warrior) if spell.lore in entry.magic}
    return len(known) < 1 + (_TWO_SPELLS in entry.rules)


def learn_spell(draft: Draft, warrior: Warrior, lore: str) -> str:
    """Roll until a spell comes up that he lacks, give it to him, and return that in words."""
    numbered = {each.number: each for each in lists_of(draft).spells_of(lore) if each.number}
    known = spells_known(draft, warrior)
    new = {number: spell for number, spell in numbered.items() if spell not in known}
    if not new:
        raise Refusal(f"{warrior.name} knows every spell of {lore} that can be rolled.")
    faces = [draft.dice.roll(lore, sides=max(6, *numbered)).total]
    while faces[-1] not in new:
        faces.append(draft.dice.roll(lore, sides=max(6, *numbered)).total)
    spell = new[faces[-1]]
    warrior.skills.append(spell.name)
    difficulty = f"difficulty {spell.difficulty}" if spell.difficulty else "cast without a roll"
    rolled = ", again ".join(f"[{face}]" for face in faces)
    return f"{warrior.name} learns {spell.name}, {difficulty}: {lore} {rolled}."


class RollSpell(Rolling):
    tag = "warband.spell"

    warrior: int | str
    lore: str | None = None
    id: int | None = None  # the warband; the sender's unless given


@rule
def roll_spell(draft: Draft, command: RollSpell) -> None:
    warband = own_warband(draft, command.id)
    if isinstance(command.warrior, str):
        warrior = warrior_named(warband, command.warrior)
    elif found := warband.warrior(command.warrior):
        warrior = found
    else:
        raise Refusal("That warrior has left the warband.")
    if not owes_spell(draft, warband, warrior):
        raise Refusal(
            f"{warrior.name} has no starting spell to roll. "
            "To give him one anyway, add it to his skills with /warband edit."
        )
    lores = lores_of(draft, warband, warrior)
    lore = named(command.lore, lores, f"lore of {warrior.name}", str) if command.lore else lores[0]
    change = learn_spell(draft, warrior, lore)
    offers = list(spell_offers(draft, warband))
    draft.announce(Mustered(warband=warband.id, changes=[change], offers=offers))


def spell_offers(draft: Draft, warband: Warband) -> Iterator[Offer]:
    for warrior in warband.warriors:
        if owes_spell(draft, warband, warrior):
            roll = RollSpell(warrior=warrior.id, id=warband.id)
            yield Offer(label=f"Roll a spell for {warrior.name}", command=roll)


def wizard_names(draft: Draft) -> list[str]:
    warband = own_warband(draft)
    return [each.name for each in warband.warriors if owes_spell(draft, warband, each)]


def lore_names(draft: Draft, warrior: str) -> tuple[str, ...]:
    warband = own_warband(draft)
    return lores_of(draft, warband, warrior_named(warband, warrior))
