"""The process: command line, settings, Discord client, SQLite store, outbox and deadlines."""
