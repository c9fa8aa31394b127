"""Each model's name and description, in the markup of Tabletop Simulator's tooltips."""

from collections.abc import Iterator

from rules.printing.sheet import Listing, RosterSheet

HOW = "Right-click a model. Paste a block's first line as its Name and the rest as its Description."
BETWEEN = f"\n\n{'-' * 40}\n"
_NO_MARKUP = str.maketrans("[]", "()")


def to_simulator(sheet: RosterSheet) -> bytes:
    models = (
        "\n".join([name.translate(_NO_MARKUP), *_description(warrior)])
        for warrior in sheet.warriors
        for name in _names(warrior)
    )
    return f"{BETWEEN.join([f'{sheet.name}. {HOW}', *models])}\n".encode()


def _names(warrior: Listing) -> list[str]:
    """Number a group's models, as the bot does in a fight."""
    if warrior.count == 1:
        return [warrior.name]
    return [f"{warrior.name} {number}" for number in range(1, warrior.count + 1)]


def _description(warrior: Listing) -> Iterator[str]:
    yield f"[i]{warrior.about.translate(_NO_MARKUP)}[/i]"
    if known := [f"{stat}[b]{value}[/b]" for stat, value in warrior.profile.items() if value]:
        yield " ".join(known)
    for heading, text in warrior.details.items():
        if text:
            yield f"[b]{heading}:[/b] {text.translate(_NO_MARKUP)}"
