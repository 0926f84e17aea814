-- No row is read or rewritten here, so a damaged one cannot stop the upgrade.

ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'game';
ALTER TABLE games ADD COLUMN extra TEXT NOT NULL DEFAULT '{}';  -- JSON: what only this kind has
-- A sheet that is removed or retaken is only hidden, so that it can come back.
ALTER TABLE sheets ADD COLUMN shown INTEGER NOT NULL DEFAULT 1;

CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    made TEXT NOT NULL,
    text TEXT NOT NULL,
    edits TEXT NOT NULL,       -- JSON: each place, with what it held before and after
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX changes_by_game ON changes (game, id);

CREATE TABLE receipts (
    request TEXT PRIMARY KEY,
    subject TEXT NOT NULL,     -- the id of what the request was about, if anything
    made TEXT NOT NULL DEFAULT (datetime('now')),
    outcome TEXT,              -- JSON, or null if it was refused
    refusal TEXT               -- JSON: the reason
);
