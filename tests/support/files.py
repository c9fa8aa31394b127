"""Exporting and importing with the `game` fixture."""

import json

from rules.archive import Export, Import, read_archive
from tests.support.game import GM


def export(game):
    [file] = game.do(GM, Export()).handouts
    return file.data


def exported(game):
    return json.loads(export(game))


def import_(game, data, actor=GM, channel=11, **details):
    """The game goes on in the new campaign. Everyone in the file is on its server."""
    archive = read_archive(data if isinstance(data, bytes) else json.dumps(data).encode())
    details.setdefault("members", archive.users())
    command = Import(archive=archive, channel=channel, **details)
    outcome = game.wait(game.engine.found(actor, command, game.next_action()))
    game.id = outcome.campaign_id
    return outcome
