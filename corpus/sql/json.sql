-- Documents in columns, with an index on a path.
CREATE TABLE event(id INTEGER PRIMARY KEY, body TEXT, kind AS (iif(json_valid(body), body ->> 'kind', NULL)));
CREATE INDEX event_size ON event(json_extract(body, '$.size')) WHERE json_valid(body);
INSERT INTO event(body) VALUES ('{"kind":"a\n\u00e9\ud83d\ude00","size":-1.5e2,"tags":[1,true,null,{"a b":[]}]}');
INSERT INTO event(body) VALUES (' {"kind" : "b", "size": 12345678901234567890, "tags": [false, "\"\\\/\t"]} ');
SELECT id, body -> '$.tags[#-1]', body ->> '$.tags[3]."a b"', kind FROM event WHERE json_valid(body) AND json_extract(body, '$.size') < 0;
SELECT key, value, type, atom, fullkey, path FROM event, json_tree(body, '$.tags') WHERE type <> 'null';
SELECT event.id, each.key FROM event LEFT JOIN json_each(body) AS each ON each.type = 'array';
SELECT json_set(body, '$.tags[#]', json('{}'), '$.new.deep[0]', 0.5), json_remove(body, '$.tags[0]', '$.kind') FROM event;
SELECT json_patch(body, '{"kind":null,"tags":{"x":{"y":null}},"more":1}') FROM event;
SELECT json_group_array(kind) OVER w, json_group_object(id || '', json(body)) OVER w FROM event WINDOW w AS (ORDER BY id ROWS CURRENT ROW);
SELECT json_valid('[1,]'), json_valid('{a:0x1F, /* c */ b:.5, ''c'':+Infinity}'), json_quote(char(1, 34));
