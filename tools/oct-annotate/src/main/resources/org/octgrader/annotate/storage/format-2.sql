-- Turns format 1 into format 2. It only adds, so no grade is rewritten.

-- A tie-breaker grades only what the others could not decide. A senior grader sees their answers, and settles disputes.
ALTER TABLE grader ADD role TEXT NOT NULL DEFAULT 'GRADER' CHECK (role IN ('GRADER', 'TIE_BREAKER', 'SENIOR'));
-- How often the grader has saved, and from which browser tab last, so that another tab can tell that it is behind.
ALTER TABLE grader ADD saves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE grader ADD tab TEXT NOT NULL DEFAULT '';

-- The coordinator has taken the scan out of the study. Its grades are kept, in case it is put back.
ALTER TABLE volume ADD excluded INTEGER NOT NULL DEFAULT 0;

-- The volumes that are graded now: those that are in the folder and were not taken out.
CREATE VIEW active_volume AS
SELECT * FROM volume WHERE NOT excluded AND EXISTS (SELECT 1 FROM series WHERE series.volume = volume.id);

-- What the coordinator knows a source by. For an upload it differs from the path, so uploads are read again.
ALTER TABLE source ADD name TEXT NOT NULL DEFAULT '';
UPDATE source SET name = path, stamp = iif(path LIKE 'uploads/%', '', stamp);

-- The group's own labels, in the order of the page.
CREATE TABLE own_label (code TEXT PRIMARY KEY, definition TEXT NOT NULL);

-- Where the lesions lie, as a JSON list of {label, from, to}.
ALTER TABLE task ADD extents TEXT NOT NULL DEFAULT '[]';
-- A save must name the revision that it replaces, unless it comes from the tab that wrote that revision.
ALTER TABLE task ADD revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE task ADD tab TEXT NOT NULL DEFAULT '';
-- Given to a tie-breaker. It is not one of the grades that each item needs.
ALTER TABLE task ADD tie_break INTEGER NOT NULL DEFAULT 0;
-- A volume's grade that its grader has since contradicted on a B-scan, and is asked to look at again.
ALTER TABLE task ADD recheck INTEGER NOT NULL DEFAULT 0;
CREATE INDEX task_to_recheck ON task (grader) WHERE recheck;

DROP TRIGGER task_given;
DROP TRIGGER task_changed;
CREATE TRIGGER task_given AFTER INSERT ON task WHEN NOT new.tie_break BEGIN
  UPDATE item SET takers = takers + 1 WHERE id = new.item;
END;
CREATE TRIGGER task_changed AFTER UPDATE OF state ON task BEGIN
  UPDATE item
  SET takers = takers + (new.state != 'lapsed' AND NOT new.tie_break) - (old.state != 'lapsed' AND NOT old.tie_break)
  WHERE id = new.item;
END;

-- What an adjudicator decided, who is null for the coordinator. Empty labels mean that the decision was withdrawn.
CREATE TABLE final_answer (
  item INTEGER PRIMARY KEY REFERENCES item,
  labels TEXT NOT NULL,
  extents TEXT NOT NULL,
  adjudicator INTEGER REFERENCES grader,
  touched INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  tab TEXT NOT NULL
);
