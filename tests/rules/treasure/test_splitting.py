from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Refusal
from rules.treasure.splitting import fault, propose, read_split, written
from rules.warband import Kind, Warrior

HEROES = (Kind.HERO, Kind.DRAMATIS_PERSONAE)


def roster(sorts):
    return [
        Warrior(id=id, name=f"W{id}", kind=kind, large=large)
        for id, (kind, large) in enumerate(sorts)
    ]


def is_legal(sorts):
    return (
        sum(1 + large for _, large in sorts) <= 3 and sum(kind in HEROES for kind, _ in sorts) <= 1
    )


def is_single(sorts):
    return len(sorts) == 1 and not sorts[0][1]


@cache
def fewest_singles(sorts):
    """By trying every split."""
    if not sorts:
        return 0
    first, *rest = sorts
    return min(
        is_single(group) + fewest_singles(tuple(s for i, s in enumerate(rest) if i not in chosen))
        for size in range(3)
        for chosen in combinations(range(len(rest)), size)
        if is_legal(group := [first, *(rest[i] for i in chosen)])
    )


def proposed(sorts):
    groups = propose(roster(sorts))
    assert sorted(model.id for group in groups for model in group) == list(range(len(sorts)))
    groups = [[(model.kind, model.large) for model in group] for group in groups]
    assert all(group and is_legal(group) for group in groups)
    return groups


@given(st.lists(st.tuples(st.sampled_from(Kind), st.booleans()), max_size=60))
def test_the_proposal_is_legal_for_any_roster_and_reads_back(sorts):
    proposed(sorts)
    models = roster(sorts)
    typed = "\n".join(map(written, propose(models)))
    assert read_split(typed, models) == propose(models)
    assert fault(propose(models), models) is None


def test_ruling_1_no_split_has_fewer_groups_of_one_than_the_proposal():
    kinds = [(Kind.HERO, False), (Kind.HERO, True), (Kind.HENCHMEN, False), (Kind.HENCHMEN, True)]
    for counts in product(range(5), range(3), range(6), range(3)):
        sorts = tuple(sort for sort, count in zip(kinds, counts, strict=True) for _ in range(count))
        assert sum(map(is_single, proposed(sorts))) == fewest_singles(sorts), counts


WARRIORS = [
    Warrior(id=1, name="Gunther, the Bold", kind=Kind.HERO),
    Warrior(id=2, name="Aenur", kind=Kind.DRAMATIS_PERSONAE),
    Warrior(id=3, name="Grub", kind=Kind.HIRED_SWORD, large=True),
    Warrior(id=4, name="Lads", kind=Kind.HENCHMEN, count=3),
]
MODELS = [warrior for warrior in WARRIORS for _ in range(warrior.count)]


@pytest.mark.parametrize(
    ("split", "broken"),
    [
        ("Gunther, the Bold + Grub; aenur, 2 lads; Lads", None),
        ("Gunther, the Bold+Grub,; Aenur+2xLads;; 1Lads", None),
        ("Gunther, the Bold + Grub; Aenur + Ladsx1; Lads 2", None),
        ("Gunther, the Bold + Lads x2\r\n\r\nAenur + Lads\nGrub\n", None),
        (
            "Gunther, the Bold + Aenur; Grub; Lads x3",
            "Group 1 (Gunther, the Bold + Aenur) has more than one Hero",
        ),
        ("Gunther, the Bold + Lads; Aenur; Grub + Lads x2", "Group 3 (Grub + Lads ×2) weighs 4"),
        ("Gunther, the Bold; Aenur; Grub; Lads x3", "may have 1 group of one"),
        (
            "Gunther, the Bold + Lads; Aenur + Lads; Grub",
            "Lads has 3 models in this game, and you placed 2",
        ),
    ],
)
def test_ruling_1_a_players_split_is_told_which_rule_it_breaks(split, broken):
    found = fault(read_split(split, WARRIORS), MODELS)
    assert found is None if broken is None else broken in found


def test_a_misspelt_name_is_not_guessed():
    with pytest.raises(Refusal, match="Did you mean Grub"):
        read_split("Grubb + Aenur", WARRIORS)


def test_a_count_beyond_any_warband_is_refused():
    with pytest.raises(Refusal, match="the limit is 60"):
        read_split("Lads x9999", WARRIORS)
