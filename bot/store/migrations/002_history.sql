-- Where an action was made: a channel or a thread. 0 if that is not known.
ALTER TABLE journal ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
-- The channel whose readers may read the entry: a public thread's parent, or else the same. 0 for anyone.
ALTER TABLE journal ADD COLUMN access_channel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN by_gm INTEGER NOT NULL DEFAULT 0;
CREATE INDEX journal_access ON journal (scope, access_channel, actor, step);

-- Set on the prior rows of an undo: the step of the action that restoring them would redo.
ALTER TABLE priors ADD COLUMN redoes INTEGER;
