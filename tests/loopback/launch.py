"""`python launch.py PORT SCRIPT [ARGUMENTS]` runs a bot with Discord's address set to loopback."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    port, sys.argv = int(sys.argv[1]), sys.argv[2:]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    runpy.run_path(sys.argv[0], run_name="__main__")
