CREATE TABLE games (
    id TEXT PRIMARY KEY,
    created TEXT NOT NULL,
    version INTEGER NOT NULL,  -- rises with every change to the game or its sheets
    title TEXT NOT NULL,
    template TEXT NOT NULL,    -- JSON, as in a record
    options TEXT NOT NULL,     -- JSON, as a report's `game`
    dealer TEXT NOT NULL       -- JSON: a seed and the moves made, or null
);

CREATE TABLE sheets (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    entry TEXT NOT NULL        -- JSON, as one of a report's `sheets`
);
CREATE INDEX sheets_by_game ON sheets (game, seat);

CREATE TABLE pictures (
    sheet TEXT PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
    layout TEXT NOT NULL,      -- JSON: size and fields, in millimetres
    jpeg BLOB NOT NULL
);
