"""`make installs`: installed from a wheel, and from a git URL, the bot runs outside the checkout.

One fresh environment serves both, and holds only what the package says that it needs.
"""

import asyncio
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Seat, text
from tests.loopback.process import PATIENCE, ROOT, Process

GM = Seat(user=100, server=1, channel=10, admin=True)


def run(*command):
    subprocess.run(command, check=True, cwd=ROOT)


def snapshot(repository):
    """The working tree as a repository, so that no leftover of an earlier build gets in."""
    git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}"]
    run("git", "init", "--quiet", "--bare", repository)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=CI", "-c", "user.email=ci@localhost", "commit", "-qm", "Snapshot")
    return f"git+{repository.as_uri()}"


def require_whole(wheel):
    """Running is not proof enough: Pillow falls back on a system font of the same name."""
    listing = ["git", "ls-files", "--", "bot", "cogs", "rules", "migrations"]
    tracked = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    with zipfile.ZipFile(wheel) as packed:
        missing = set(tracked) - set(packed.namelist())
    assert tracked and not missing, f"The wheel lacks {sorted(missing)}"


async def play(scripts, database):
    """A new database takes the migrations, and a map takes the fonts."""
    async with (
        asyncio.timeout(PATIENCE),
        Gateway({GM.server: [GM.channel]}) as gateway,
        Process(
            gateway, database, [scripts / "cometfall", "run"], python=scripts / "python"
        ) as bot,
    ):
        created = await gateway.slash(GM, "campaign create", name="Installed")
        assert "Installed begins" in text(created), bot.output
        answer = await gateway.slash(GM, "turf setup", streets=7)
        while not any("image" in embed for embed in answer["embeds"]):  # slow, so it is posted
            assert "Traceback" not in bot.output, bot.output
            await asyncio.sleep(0.05)
            answer = [answer, *gateway.posts[GM.channel]][-1]
        assert await bot.stop() == 0, bot.output


def main(folder):
    url, scripts = snapshot(folder / "cometfall.git"), folder / "venv" / "bin"
    venv.create(scripts.parent, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    there = [*pip, "--python", scripts / "python"]

    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, url)
    [wheel] = folder.glob("*.whl")
    require_whole(wheel)
    run(*there, "install", "--no-compile", "--constraint", "constraints.txt", wheel)
    asyncio.run(play(scripts, folder / "from-wheel.db"))
    print(f"It runs from {wheel.name}")

    run(*there, "uninstall", "--yes", "cometfall")
    run(*there, "install", "--no-compile", "--no-deps", url)
    asyncio.run(play(scripts, folder / "from-git.db"))
    print("It runs from a git URL")


if __name__ == "__main__":
    with TemporaryDirectory(prefix="cometfall-") as folder:
        main(Path(folder))
