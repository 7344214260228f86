-- Upserts, triggers and foreign keys.
PRAGMA foreign_keys = ON;
CREATE TABLE shelf(id INTEGER PRIMARY KEY, label TEXT NULL UNIQUE ON CONFLICT ABORT) STRICT;
CREATE TABLE stock(item TEXT, shelf INT, amount INT DEFAULT (1 + 1), UNIQUE (item COLLATE NOCASE), FOREIGN KEY (shelf) REFERENCES shelf(id) ON UPDATE SET NULL DEFERRABLE INITIALLY DEFERRED);
CREATE TEMP TABLE journal(item, change);
CREATE TABLE history(item, change);
CREATE TRIGGER counted AFTER UPDATE OF amount ON stock FOR EACH ROW WHEN new.amount <> old.amount BEGIN INSERT INTO history VALUES (new.item, new.amount - old.amount); END;
CREATE TRIGGER guarded BEFORE DELETE ON shelf BEGIN SELECT RAISE(ABORT, 'in use') WHERE old.id = 9; END;
INSERT INTO shelf VALUES (1, 'top'), (2, 'low');
INSERT INTO shelf DEFAULT VALUES;
REPLACE INTO stock(item, shelf) VALUES ('nail', 1), ('glue', 2);
INSERT INTO stock VALUES ('Nail', 1, 5) ON CONFLICT (item COLLATE NOCASE) DO UPDATE SET amount = amount + excluded.amount WHERE amount < 9 ON CONFLICT DO NOTHING RETURNING *;
UPDATE OR IGNORE stock AS s SET (amount, shelf) = (0, 1) FROM shelf WHERE shelf.id = s.shelf AND label = 'low';
WITH spare AS (SELECT 3) DELETE FROM shelf WHERE id IN spare;
INSERT OR FAIL INTO journal SELECT * FROM history;
SELECT * FROM stock, journal WHERE stock.item = journal.item;
