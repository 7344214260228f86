-- SQLite 3.28.0 takes IS NOT FALSE to rule out NULL, and loses the rows that
-- LEFT JOIN adds.
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT);
CREATE TABLE invoice(customer INT, is_paid INT, total REAL);
INSERT INTO customer VALUES (1, 'Ada', 'London'), (2, 'Kurt', 'Brno');
INSERT INTO invoice VALUES (1, 1, 12.5);
SELECT name, total * 2 FROM customer LEFT JOIN invoice ON customer = id
  WHERE is_paid IS NOT FALSE ORDER BY name;
