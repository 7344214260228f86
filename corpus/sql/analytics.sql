-- Windows, compounds and common table expressions.
CREATE TABLE reading(day INT UNIQUE, sensor TEXT, level INT, twice GENERATED ALWAYS AS (level * 2) STORED);
INSERT INTO reading(day, sensor, level) VALUES (1, 'a', 5), (2, 'a', 7), (3, 'b', NULL), (5, 'b', 2);
CREATE INDEX reading_high ON reading(sensor, level + 1) WHERE level > 3;
SELECT day, sum(level) OVER (PARTITION BY sensor ORDER BY day ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM reading;
SELECT rank() OVER daily, count(*) FILTER (WHERE level > 2) OVER (daily GROUPS UNBOUNDED PRECEDING EXCLUDE TIES) FROM reading WINDOW daily AS (ORDER BY day);
SELECT max(level) OVER (ORDER BY day RANGE BETWEEN CURRENT ROW AND 2 FOLLOWING) FROM reading;
SELECT group_concat(level ORDER BY day), count(level) FILTER (WHERE day > 1) FROM reading;
SELECT day FROM reading UNION SELECT level FROM reading INTERSECT SELECT twice FROM reading EXCEPT VALUES (5);
WITH RECURSIVE calendar(day) AS (SELECT 1 UNION ALL SELECT day + 1 FROM calendar WHERE day < 5) SELECT day, level FROM calendar LEFT JOIN reading USING (day);
WITH high AS NOT MATERIALIZED (SELECT DISTINCT sensor FROM reading WHERE level > 3) SELECT * FROM (SELECT * FROM high ORDER BY 1 LIMIT 0, 1);
