/** One pattern that matches wherever one of these does. Their own flags are not kept. */
export function anyPatternOf(patterns: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
