-- name, channel and ended repeat the campaign's document, so that a command can find it.
CREATE TABLE campaigns (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    name    TEXT NOT NULL,
    server  INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    ended   INTEGER NOT NULL
);
CREATE INDEX campaigns_by_server ON campaigns (server);

-- The only place that ties a player to a Discord user. NULL once they are erased.
CREATE TABLE people (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    player   INTEGER NOT NULL,
    user     INTEGER,
    PRIMARY KEY (campaign, player)
) WITHOUT ROWID;
CREATE INDEX people_by_user ON people (user);

CREATE TABLE documents (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    tag      TEXT NOT NULL,
    id       INTEGER NOT NULL,
    archived INTEGER NOT NULL,
    due      REAL,
    labels   TEXT NOT NULL, -- one a line
    body     TEXT NOT NULL,
    UNIQUE (campaign, tag, id)
);
CREATE INDEX documents_live ON documents (campaign, archived);
CREATE INDEX documents_due ON documents (due) WHERE due IS NOT NULL;

CREATE TABLE log (
    position  INTEGER PRIMARY KEY,
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    action    TEXT NOT NULL UNIQUE,
    number    INTEGER,
    chapter   INTEGER NOT NULL,
    audiences TEXT NOT NULL, -- each between spaces
    entry     TEXT NOT NULL
);
CREATE INDEX log_by_campaign ON log (campaign);

-- A letter stays until it is delivered. `failure` says why the bot has stopped trying.
CREATE TABLE outbox (
    position INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    public   INTEGER NOT NULL,
    sent     INTEGER NOT NULL DEFAULT 0, -- messages of it that have gone out
    failure  TEXT,
    letter   TEXT NOT NULL
);

-- Servers that have campaigns and no longer have the bot, and when it first noticed.
CREATE TABLE departures (
    server INTEGER PRIMARY KEY,
    since  REAL NOT NULL
);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
