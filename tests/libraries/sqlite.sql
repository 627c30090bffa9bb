-- Inserts, indexes, joins, sorts, windows, triggers, text, dates and JSON.
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, city TEXT, spent REAL DEFAULT 0);
CREATE TABLE sale(id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customer, price REAL, day TEXT, note TEXT);
CREATE TRIGGER charge AFTER INSERT ON sale BEGIN
  UPDATE customer SET spent = spent + new.price WHERE id = new.customer;
END;

BEGIN;
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 2000)
INSERT INTO customer(id, name, city) SELECT n, printf('customer %05d', n * 7919 % 10007), 'city ' || (n % 37) FROM up;
WITH RECURSIVE up(n, r) AS (SELECT 1, 1 UNION ALL SELECT n + 1, r * 48271 % 2147483647 FROM up WHERE n < 15000)
INSERT INTO sale SELECT n, r % 2000 + 1, r % 10000 / 4.0, date('2020-01-01', (r % 1461) || ' days'), hex(r) FROM up;
CREATE INDEX sale_by_customer ON sale(customer, day);
CREATE INDEX sale_by_note ON sale(note);
COMMIT;

SELECT count(*), sum(price), round(avg(price), 4), min(day), max(note) FROM sale;
SELECT city, count(*), sum(price) FROM sale JOIN customer ON customer.id = sale.customer
  GROUP BY city ORDER BY 3 DESC LIMIT 3;
SELECT strftime('%Y', day) AS year, count(DISTINCT customer) FROM sale GROUP BY year;
SELECT count(*) FROM sale WHERE note LIKE '%3333%' OR note GLOB '*3[12]39';
SELECT name, spent FROM customer WHERE spent > 2 * (SELECT avg(spent) FROM customer) ORDER BY name LIMIT 3;
SELECT max(running) FROM (SELECT sum(price) OVER (PARTITION BY customer ORDER BY day ROWS 2 PRECEDING) AS running FROM sale);
SELECT count(*) FROM sale AS a JOIN sale AS b ON a.customer = b.customer AND a.day < b.day WHERE a.price < b.price;
SELECT sum(value ->> 'spent') FROM json_each((SELECT json_group_array(json_object('spent', spent)) FROM customer));

SAVEPOINT attempt;
DELETE FROM sale WHERE id % 2 = 0;
ROLLBACK TO attempt;
UPDATE sale SET note = lower(substr(note, 3)) || id WHERE id % 3 = 0;
DELETE FROM sale WHERE price < 500;
RELEASE attempt;
SELECT count(*), sum(length(note)), 9223372036854775807 + 1, 1e308 * 10, -7 / 2, 1.0 / 3 FROM sale;
PRAGMA integrity_check;
