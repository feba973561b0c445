/** A case that already has a claim or a question of some name gives the newcomer `-2`, `-3`… */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted}-${copy}`;
  return name;
}

/** A name without what `freeName` may have added to it in any case on its way. */
export const stemOf = (name: string): string => name.replace(/(?:-\d{1,2})+$/, '');
