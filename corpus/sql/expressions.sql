-- Each operator, over a value of each type.
CREATE TABLE sample(i INT, r REAL, t TEXT COLLATE RTRIM, b BLOB, n NUMERIC, plain);
INSERT INTO sample VALUES (1, 1.5, 'one', x'01', '1e2', NULL), (-7, 0, '7 ', 'b', 2.25, '7');
CREATE TABLE small(n);
INSERT INTO small VALUES (1), (100);
SELECT -i, +t, ~i, i * r, i / 2, i % 3, i + n, i - r, t || b FROM sample;
SELECT i & 3, i | 4, i << 2, i >> 1, i < r, i <= n, t > b, t >= plain FROM sample;
SELECT i FROM sample WHERE t = plain OR t == 'ONE' COLLATE NOCASE OR i <> 1 AND i != 2;
SELECT i FROM sample WHERE plain IS NOT NULL AND plain NOTNULL AND plain NOT NULL AND NOT i IS DISTINCT FROM -7;
SELECT CAST(t AS INTEGER), CASE i WHEN 1 THEN 'first' ELSE t END, CASE WHEN r THEN r END FROM sample;
SELECT i FROM sample WHERE t NOT GLOB 'o*' AND i NOT BETWEEN 0 AND 5 AND n NOT IN small;
SELECT i FROM sample WHERE (i, r) > (0, 0) AND (i, t) IN (SELECT i, t FROM sample);
SELECT coalesce(plain, ?1, 0), substr(t, 2), round(r), date('2000-01-31', '+1 month') FROM sample;
SELECT '{"a":[1,2]}' -> '$.a' ->> 0, key, value FROM json_each('[4,5]');
