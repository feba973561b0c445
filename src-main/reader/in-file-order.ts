/** `rows.map(read)`, but read in file order: a scattered read costs about ten times as much. */
export function inFileOrder<Value>(rows: ArrayLike<number>, read: (row: number) => Value): Value[] {
  const places = Array.from({ length: rows.length }, (_, at) => at);
  const values = new Array<Value>(rows.length);
  for (const at of places.sort((a, b) => (rows[a] ?? 0) - (rows[b] ?? 0)))
    values[at] = read(rows[at] ?? 0);
  return values;
}
