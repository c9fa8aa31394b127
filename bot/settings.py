"""The host's settings, from the environment or a `.env` file."""

import io
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import SecretStr, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)
from rapidfuzz import fuzz

from bot.errors import CannotStart
from rules.core import Refusal
from rules.files import decode

ENV_FILE = Path(".env")
NEAR_MISS = 88  # of 100: DATABSE_PATH is one, DATABASE_URL is not


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_path: Path = Path("cometfall.db")

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, token: object) -> object:
        return token.strip().removeprefix("Bot ") or None if isinstance(token, str) else token

    @field_validator("database_path")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        try:
            return path.expanduser()
        except RuntimeError:
            raise CannotStart(
                f"DATABASE_PATH starts with {path.parts[0]}, which is nobody's home folder.\n"
                "For your own, start it with ~/"
            ) from None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, _read_env_file())


def _read_env_file() -> dict[str, str]:
    """No message shows a value, which could be the token."""
    try:
        data = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
        text = decode(data, may_be_empty=True).text
    except (OSError, Refusal) as error:
        raise CannotStart(f"{ENV_FILE} cannot be read. {error}") from None
    values: dict[str, str] = {}
    above = ""  # a value may use the ${NAMES} above it
    for binding in parse_stream(io.StringIO(text)):
        written = binding.original.string
        blank_lines = written.removesuffix(written.lstrip()).count("\n")
        place = f"Line {binding.original.line + blank_lines} of {ENV_FILE}"
        if binding.error or (binding.key and binding.value is None):
            raise CannotStart(f"{place} is not NAME=value. Correct it, or start it with #.")
        above += written
        if binding.key and (name := _setting(binding.key, place)):
            value = _checked(dotenv_values(stream=io.StringIO(above))[binding.key], place)
            if value and values.setdefault(name, value) != value:
                raise CannotStart(f"{place} sets {name.upper()} a second time. Keep one of them.")
    return values


def _setting(key: str, place: str) -> str | None:
    """Other programs may share the file, but a slip must not start the bot on a new database."""
    for name in Settings.model_fields:
        if key.lower() == name:
            return name
        if fuzz.ratio(key.lower(), name) >= NEAR_MISS:
            raise CannotStart(f"{place} sets {key}. Did you mean {name.upper()}?")
    return None


def _checked(value: str | None, place: str) -> str:
    value = (value or "").strip()
    if not value.isprintable() or value.startswith(tuple("“”„‘’")):
        raise CannotStart(
            f"{place} has curly quotes, or a backslash inside double quotes. Leave the quotes out."
        )
    return value
