/** How well a link is founded, the best first. */
export const GRADES = ['observed', 'declared', 'asserted', 'inferred'] as const;

export type Grade = (typeof GRADES)[number];

/** `to` rests on `from`, so links run the way that influence does. */
export interface Link<End> {
  readonly from: End;
  readonly to: End;
  readonly grade: Grade;
}

/** Of the links into one end, the best from each other end. Among equals the first wins. */
export function bestLinks<Each extends Link<unknown>>(links: readonly Each[]): Each[] {
  const best = new Map<unknown, Each>();
  for (const link of links) {
    const known = best.get(link.from);
    if (!known || GRADES.indexOf(link.grade) < GRADES.indexOf(known.grade))
      best.set(link.from, link);
  }
  return [...best.values()].filter(({ from, to }) => from !== to);
}
