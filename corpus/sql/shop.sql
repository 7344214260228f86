-- Joins, grouping and subqueries over a small shop.
CREATE TABLE customer(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL COLLATE NOCASE, city TEXT DEFAULT 'Oslo');
CREATE TABLE purchase(id INT, customer INT REFERENCES customer(id) ON DELETE CASCADE, total REAL CHECK (total >= 0), CONSTRAINT one PRIMARY KEY (id DESC) ON CONFLICT IGNORE) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS main.purchase_by_customer ON purchase(customer, total DESC);
INSERT INTO customer(name, city) VALUES ('Ada', 'Rome'), ('bo', NULL), ('Cy', 'Rome');
INSERT INTO purchase VALUES (1, 1, 2.5), (2, 1, 4), (3, 2, 0), (4, NULL, 1);
CREATE VIEW spending(customer, spent) AS SELECT customer, sum(total) FROM purchase GROUP BY customer;
ANALYZE purchase;
SELECT name, spent FROM customer AS c LEFT OUTER JOIN spending s ON s.customer = c.id;
SELECT ALL city, count(*) FROM main.customer GROUP BY city HAVING count(DISTINCT name) > 0 ORDER BY 1 DESC NULLS LAST;
SELECT c.* FROM customer c WHERE NOT EXISTS (SELECT 1 FROM purchase WHERE customer = c.id);
SELECT id FROM purchase INDEXED BY purchase_by_customer WHERE customer IN (1, 2) AND total BETWEEN 1 AND 3;
SELECT name FROM customer NOT INDEXED WHERE name LIKE 'a%' ESCAPE '/' OR city ISNULL;
SELECT id, (SELECT max(total) FROM purchase WHERE customer = customer.id) FROM customer ORDER BY id LIMIT 2 OFFSET 1;
SELECT * FROM customer CROSS JOIN (purchase INNER JOIN spending USING (customer)) WHERE spent > 3;
SELECT id FROM customer NATURAL JOIN purchase;
SELECT name, total FROM purchase FULL JOIN customer ON customer.id = purchase.customer;
