-- The first layout. It never changes: a new database is made by running every format-N.sql in turn.

CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A grader without a token has been removed, and their grades stay.
CREATE TABLE grader (id INTEGER PRIMARY KEY, name TEXT NOT NULL, token TEXT UNIQUE);

-- A series of B-scans, known by its pixels, so that grades follow a renamed file and never pass to a changed one.
CREATE TABLE volume (
  id INTEGER PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE,
  bscans INTEGER NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  ascan_mm REAL,
  depth_mm REAL,
  eye TEXT,
  patient INTEGER NOT NULL,
  patient_key TEXT NOT NULL,
  patient_from TEXT NOT NULL CHECK (patient_from IN ('file', 'folder', 'coordinator'))
);
CREATE INDEX volume_by_patient ON volume (patient);
CREATE INDEX volume_by_patient_key ON volume (patient_key);

-- A file, or a folder that is read as one, by its path below the folder of scans.
CREATE TABLE source (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT);

CREATE TABLE series (
  path TEXT NOT NULL REFERENCES source ON DELETE CASCADE,
  number INTEGER NOT NULL,
  volume INTEGER NOT NULL REFERENCES volume,
  warnings TEXT NOT NULL,
  PRIMARY KEY (path, number)
);
CREATE INDEX series_by_volume ON series (volume);

-- Where each volume is now: the first of its copies. A volume that has left the folder has no row.
CREATE VIEW location AS
SELECT volume, path, number, warnings FROM series
WHERE rowid = (SELECT min(copy.rowid) FROM series copy WHERE copy.volume = series.volume);

-- What gets a grade: each B-scan by its position, then the whole volume.
CREATE TABLE item (
  id INTEGER PRIMARY KEY,
  volume INTEGER NOT NULL REFERENCES volume,
  position INTEGER NOT NULL,
  whole INTEGER NOT NULL,
  shuffle INTEGER NOT NULL DEFAULT (random()),
  takers INTEGER NOT NULL DEFAULT 0,
  certainty REAL,
  UNIQUE (volume, position)
);
CREATE INDEX item_by_need ON item (takers DESC, position, shuffle);
CREATE INDEX item_by_certainty ON item (certainty) WHERE certainty IS NOT NULL;

-- An item given to a grader. Only the labels of a graded task are a grade. Times are in milliseconds.
CREATE TABLE task (
  grader INTEGER NOT NULL REFERENCES grader,
  item INTEGER NOT NULL REFERENCES item,
  state TEXT NOT NULL CHECK (state IN ('held', 'lapsed', 'graded')),
  turn INTEGER NOT NULL,
  touched INTEGER NOT NULL,
  labels TEXT NOT NULL DEFAULT '',
  duration INTEGER NOT NULL DEFAULT 0,
  assisted INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (grader, item)
);
CREATE INDEX task_by_item ON task (item);
CREATE INDEX task_by_turn ON task (grader, turn);
CREATE INDEX task_by_state ON task (state, grader, turn);

CREATE TRIGGER task_given AFTER INSERT ON task BEGIN
  UPDATE item SET takers = takers + 1 WHERE id = new.item;
END;
CREATE TRIGGER task_changed AFTER UPDATE OF state ON task BEGIN
  UPDATE item SET takers = takers + (new.state != 'lapsed') - (old.state != 'lapsed') WHERE id = new.item;
END;

-- The volumes in which a grader has had a model's help. A suggestion for one B-scan also tells of its neighbours.
CREATE TABLE assistance (
  grader INTEGER NOT NULL REFERENCES grader,
  volume INTEGER NOT NULL REFERENCES volume,
  PRIMARY KEY (grader, volume)
);
