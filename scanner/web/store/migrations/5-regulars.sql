-- JSON: `text` in the other languages, by their codes.
ALTER TABLE changes ADD COLUMN translations TEXT NOT NULL DEFAULT '{}';

-- What a game adds to its players' records. It follows from the game, and is made when first needed.
CREATE TABLE plays (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,  -- of the game
    plays TEXT NOT NULL        -- JSON
);

-- The names of players who were renamed or merged. Any other name is a player of its own.
CREATE TABLE spellings (
    spelling TEXT PRIMARY KEY,  -- with case and spacing folded
    player TEXT NOT NULL,       -- a lasting id
    name TEXT NOT NULL          -- what that player is called now
);
