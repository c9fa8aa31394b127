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
        CLEAN + 'export DISCORD_TOKEN="" # yours\nDATABASE_PATH = \n',
        CLEAN + 'DATABASE_PATH=" "\n',
        "OLD=\nDISCORD_TOKEN=abc.def\nDATABASE_PATH=Bär${OLD:-unused}.db",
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


@pytest.mark.parametrize("line", ["DISCORD_TOKEN: abc.def", "DISCORD_TOKEN='abc.def"])
def test_a_line_that_cannot_be_read_is_named_without_its_value(load, caplog, line):
    assert load(f"DATABASE_PATH=my.db\n{line}\n") == (None, "my.db")
    assert "line 2" in caplog.text and "abc.def" not in caplog.text


def test_a_windows_path_is_kept_or_refused_but_never_garbled(load):
    assert load(r"DATABASE_PATH=C:\bot\new.db") == (None, r"C:\bot\new.db")
    with pytest.raises(CannotStart, match="backslash"):
        load(r'DATABASE_PATH="C:\bot\new.db"')
