-- JSON: what the action adds to a session's recap. Empty for most.
ALTER TABLE journal ADD COLUMN facts TEXT NOT NULL DEFAULT '';
CREATE INDEX journal_facts ON journal (scope, step) WHERE facts != '';

-- Set where the action did no more than pass a turn.
ALTER TABLE journal ADD COLUMN mere_turn INTEGER NOT NULL DEFAULT 0;
