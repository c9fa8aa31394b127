"""The host's settings, from the environment or a `.env` file."""

import io
import re
from pathlib import Path

from dotenv import dotenv_values
from pydantic import SecretStr, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.errors import CannotStart
from rules.core import Refusal
from rules.files import decode

ENV_FILE = Path(".env")
# The example's unfilled line must not blank a value that was pasted in above it.
_UNFILLED = re.compile(
    r"""(?im)^[ \t]*(?:export +)?'?(?:discord_token|database_path)'?[ \t]*="""
    r"""[ \t]*(?:" *"|' *')?(?:[ \t]+#.*)?[ \t]*$"""
)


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
    def _usable_path(cls, path: Path) -> Path:
        if any(character < " " for character in str(path)):
            raise CannotStart(
                "DATABASE_PATH has a backslash inside double quotes. Leave the quotes out."
            )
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
    """The values in `.env`. It is decoded first, because Windows may not have saved it as UTF-8."""
    if not ENV_FILE.is_file():
        return {}
    try:
        text = decode(ENV_FILE.read_bytes(), may_be_empty=True).text
    except (OSError, Refusal) as error:
        raise CannotStart(f"{ENV_FILE} cannot be read. {error}") from None
    values = dotenv_values(stream=io.StringIO(_UNFILLED.sub("", text)))
    return {name.lower(): bare for name in values if (bare := (values[name] or "").strip())}
