from pathlib import Path

import pytest

from bot.errors import CannotStart
from bot.settings import Settings

CLEAN = "DISCORD_TOKEN=abc.def\nDATABASE_PATH=Bär.db\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_PATH"):
        monkeypatch.delenv(name, raising=False)

    def load(data):
        Path(".env").write_bytes(data.encode() if isinstance(data, str) else data)
        settings = Settings()
        token = settings.discord_token
        return token and token.get_secret_value(), str(settings.database_path)

    return load


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.replace("\n", "\r\n").encode(each) for each in ("utf-8-sig", "utf-16", "cp1252")),
        "\n  discord_token = 'abc.def'  \n\nexport Database_Path=\"Bär.db\" # here",
        "DISCORD_TOKEN=Bot abc.def\nWHO=Bär\nDATABASE_PATH=${WHO}.db\nDATABASE_URL=other",
        CLEAN + "DISCORD_TOKEN=\n",
    ],
)
def test_env_files_as_people_save_them(load, data):
    assert load(data) == ("abc.def", "Bär.db")


@pytest.mark.parametrize("data", ["", Path(".env.example").read_text()])
def test_an_unfilled_file_gives_the_defaults(load, data):
    assert load(data) == (None, "cometfall.db")


def test_a_tilde_without_its_slash_is_explained(load):
    with pytest.raises(CannotStart, match="nobody's home folder"):
        load("DATABASE_PATH=~campaigns.db")


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    assert load(CLEAN) == ("other", "Bär.db")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("DISCORD_TOKEN: abc.def", "is not NAME=value"),
        ("abc.def", "is not NAME=value"),
        ("DISCORD_TOKEN=“abc.def”", "curly quotes"),
        ('DATABASE_PATH="C:\\bot\\new.db"', "backslash"),
        ("DATABSE_PATH=my.db", "Did you mean DATABASE_PATH"),
        ("DISCORD_TOKEN=xyz", "second time"),
    ],
)
def test_a_doubtful_line_is_named_without_its_value(load, line, words):
    with pytest.raises(CannotStart, match=f"Line 3 of .env .*{words}") as refusal:
        load(f"DISCORD_TOKEN=abc.def\n\n{line}\n")
    assert "abc.def" not in str(refusal.value)
