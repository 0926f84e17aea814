-- JSON: the whole game but its uploads. While it is null, upgrade.py has yet to make it from the columns title,
-- template, options, dealer and extra, and from `shown` in sheets. Nothing else reads those.
ALTER TABLE games ADD COLUMN state TEXT;

-- 0 for a change, 1 for its undoing, 2 for the undoing of that, and so on. All have the same text.
ALTER TABLE changes ADD COLUMN reversals INTEGER NOT NULL DEFAULT 0;

-- Every version of a town that was printed with codes too small for its rules. Any kept town may have been.
CREATE TABLE printed_towns (template TEXT PRIMARY KEY);
INSERT OR IGNORE INTO printed_towns SELECT design FROM towns;
