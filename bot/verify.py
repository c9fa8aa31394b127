"""`cometfall verify`: checking the dice file of a chapter."""

from pathlib import Path

from pydantic import ValidationError

from bot.errors import CannotStart
from rules.chapter.dice import DiceFile, differences
from rules.core import counted, limits
from rules.core.dice import fingerprint
from rules.core.names import tidy


def check_dice(path: Path, promised: str | None = None) -> tuple[bool, list[str]]:
    """Whether the file holds, and the lines that say so. `promised` is the announced SHA-256."""
    file = _read(path)
    actual = fingerprint(file.secret)
    claims = {"the file gives": file.sha256, "you gave": promised}
    faults = [
        f"The secret does not match the SHA-256 that {source}: {tidy(claim)}"
        for source, claim in claims.items()
        if claim is not None and claim.strip().lower() != actual
    ]
    faults += [
        f"#{number} {tidy(roll.purpose)} (D{roll.sides}) differs: "
        f"the file has {roll.faces}, and the secret gives {due}."
        for number, roll, due in differences(file)
    ]
    report = [f"{tidy(file.campaign)}, chapter {file.chapter}", f"SHA-256 of the secret: {actual}"]
    if faults:
        return False, [*report, *faults, f"FAILED: {counted(len(faults), 'fault')}."]
    if promised is None:
        report.append("Compare that with the card that opened the chapter.")
    if file.typed:
        report.append(f"{counted(file.typed, 'typed die', 'typed dice')} cannot be checked.")
    return True, [*report, f"OK: {counted(file.drawn, 'die', 'dice')} recomputed, and all match."]


def _read(path: Path) -> DiceFile:
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.CAMPAIGN_FILE + 1)
    except OSError as error:
        raise CannotStart(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > limits.CAMPAIGN_FILE:
        raise CannotStart(f"{path} is over the limit of {limits.CAMPAIGN_FILE // limits.MIB} MiB.")
    try:
        return DiceFile.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        problem = error.errors()[0]
        place = tidy(".".join(map(str, problem["loc"]))) or "the file"
        raise CannotStart(
            f"{path} is not a chapter's dice file ({place}: {problem['msg']}).\n"
            "Save the .json file that is attached to the chronicle."
        ) from error
