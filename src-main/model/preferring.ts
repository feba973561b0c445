/** The items that pass the test, or all of them if none does. */
export function preferring<Item>(
  items: readonly Item[],
  test: (item: Item) => boolean,
): readonly Item[] {
  const passed = items.length > 1 ? items.filter(test) : items;
  return passed.length > 0 ? passed : items;
}
