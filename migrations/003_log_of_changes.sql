-- The log's entries hold what changed in each document, and a long one is compressed with zlib.
-- Documents and events gain fields that release 1.1 cannot read.
-- A campaign whose server is 0 is half imported or half deleted, and the next start removes it.

-- python: shorten_log
