-- R-Trees that split, shrink and carry other columns.
CREATE VIRTUAL TABLE plot USING rtree(id, west, east, south, north, +owner);
CREATE VIRTUAL TABLE slot USING rtree_i32(id, starts, ends);
CREATE TABLE well(x REAL, y);
WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 160) INSERT INTO plot SELECT i, i % 13, i % 13 + 0.1, i % 7, i % 7 + 2, i % 3 FROM n;
INSERT INTO slot VALUES (NULL, 1, 4), (7, -2, 2);
INSERT OR REPLACE INTO slot VALUES (7, 3, 9);
INSERT INTO well VALUES (3.05, 4), (12, '1');
UPDATE plot SET east = east + 1, owner = 'town' WHERE id < 4;
DELETE FROM plot WHERE west > 3 AND id > 20;
ALTER TABLE slot RENAME TO shift;
SELECT rtreecheck('plot'), rtreecheck('main', 'shift');
SELECT id, owner FROM plot JOIN well ON west <= x AND east >= x AND south < y AND north > y;
SELECT * FROM shift WHERE id = 7 OR starts = 1;
