-- The log's entries hold what changed in each document, and a long one is compressed with zlib.
-- Documents and events gain fields that release 1.1 cannot read.
-- A campaign whose server is 0 is half imported or half deleted, and the next start removes it.

-- The game that a public action belongs to, such as "raid:3".
ALTER TABLE log ADD COLUMN game TEXT;
CREATE INDEX log_by_game ON log (campaign, game) WHERE game IS NOT NULL;

-- Each game's live card, and the number of the action on it. No message: it is over, or lost.
CREATE TABLE live_cards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    game     TEXT NOT NULL,
    channel  INTEGER,
    message  INTEGER,
    shown    INTEGER NOT NULL,
    PRIMARY KEY (campaign, game)
) WITHOUT ROWID;

-- For a page of a career or a graveyard.
CREATE INDEX documents_by_label ON documents (campaign, tag, labels, id) WHERE archived;

-- python: shorten_log
-- python: work_out_records
