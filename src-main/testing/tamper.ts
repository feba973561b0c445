import Sqlite from 'better-sqlite3';

/** Edits a case as someone with an SQLite shell could. */
export function tamper(casePath: string, sql: string) {
  const db = new Sqlite(casePath);
  const triggers = db
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger'")
    .pluck()
    .all();
  for (const name of triggers) db.exec(`DROP TRIGGER ${name}`);
  db.exec(sql);
  db.close();
}
