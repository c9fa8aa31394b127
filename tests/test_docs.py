import re
import tomllib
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


def test_a_link_to_a_section_finds_its_heading():
    for page in PAGES:
        for target, section in re.findall(r"\]\(([\w./-]*)#(.+?)\)", page.read_text("utf-8")):
            linked = (page.parent / (target or page.name)).read_text("utf-8").lower()
            headings = re.findall(r"^#+ (.+)", re.sub(r"[^\w\s#-]", "", linked), re.MULTILINE)
            assert section in [each.replace(" ", "-") for each in headings], (page, section)


def test_the_readme_lists_every_page():
    index = (ROOT / "README.md").read_text("utf-8").partition("## The manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in index] == []


def test_the_architecture_lists_the_layers_that_are_enforced():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    [contract] = [
        each for each in project["tool"]["importlinter"]["contracts"] if "containers" in each
    ]
    table = (
        (ROOT / "docs/architecture.md").read_text("utf-8").split("| Layer |")[1].split("\n\n")[0]
    )
    written = [re.findall(r"\w+", row.split("|")[1]) for row in table.splitlines()[2:]]
    assert written == [re.findall(r"\w+", layer) for layer in contract["layers"]]
