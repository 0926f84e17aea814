CREATE TABLE towns (
    id TEXT PRIMARY KEY,
    changed TEXT NOT NULL,
    design TEXT NOT NULL,      -- JSON with the keys of a template and its format; it may hold mistakes
    writer TEXT NOT NULL,      -- the open designer that saved it last,
    step INTEGER NOT NULL      -- and how many changes that one had made
);
