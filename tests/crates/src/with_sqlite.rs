const SCHEMA: &str = "
    CREATE TABLE number(n INTEGER PRIMARY KEY, name TEXT UNIQUE);
    WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1000)
    INSERT INTO number SELECT n, printf('n%04d', n) FROM up;
    CREATE VIRTUAL TABLE note USING fts5(body);
    INSERT INTO note VALUES ('the quick fox'), ('a lazy dog');";

const QUERY: &str = "
    SELECT sum(n), avg(n), max(name), (SELECT body FROM note WHERE note MATCH 'la*') FROM number WHERE n % ?1 = 0";

pub fn check() -> crate::Outcome {
    let database = rusqlite::Connection::open_in_memory()?;
    database.execute_batch(SCHEMA)?;
    let row: (i64, f64, String, String) = database.query_row(QUERY, [3], |row| row.try_into())?;
    assert_eq!(row, (166_833, 501.0, "n0999".into(), "a lazy dog".into()));
    assert!(database.execute("INSERT INTO number VALUES (0, 'n0001')", []).is_err());
    Ok(())
}
