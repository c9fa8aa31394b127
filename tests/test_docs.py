import re
from pathlib import Path

from bot.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


async def test_the_reference_is_up_to_date(bare_table):
    written = (ROOT / "docs/reference.md").read_text("utf-8")
    assert written == reference(bare_table.bot.tree), "python -m bot.reference > docs/reference.md"


async def test_the_manual_and_the_bots_advice_name_only_commands_that_exist(bare_table):
    existing = bare_table.gm.available_commands(bare_table.channel)
    roots = "|".join({command.split()[0] for command in existing if " " in command})
    found = set()
    for file in [*PAGES, *ROOT.glob("rules/**/*.py"), *ROOT.glob("cogs/**/*.py")]:
        named = re.findall(rf"(?<![\w./])/((?:{roots}) [a-z]+)\b", file.read_text("utf-8"))
        assert set(named) <= set(existing), file
        found.update(named)
    assert "raid search" in found


def test_the_manuals_links_lead_somewhere():
    linked = {
        (page.parent / target).resolve()
        for page in PAGES
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    }
    assert linked and [path for path in linked if not path.exists()] == []
