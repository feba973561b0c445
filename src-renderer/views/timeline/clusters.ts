interface Cluster<Mark> {
  readonly x: number;
  readonly marks: [Mark, ...Mark[]];
}

const CLOSEST = 20;

/** Marks that would overlap, gathered at the first of them. `marks` are in time order. */
export function clustersOf<Mark>(
  marks: readonly Mark[],
  xOf: (mark: Mark) => number,
): Cluster<Mark>[] {
  const clusters: Cluster<Mark>[] = [];
  for (const mark of marks) {
    const [x, last] = [xOf(mark), clusters.at(-1)];
    if (last && x - last.x < CLOSEST) last.marks.push(mark);
    else clusters.push({ x, marks: [mark] });
  }
  return clusters;
}
