/** Visits every item, though the game's code may throw on some. The first error is thrown at the end, as in a world. */
export function eachDespiteErrors<T>(items: Iterable<T>, visit: (item: T) => void): void {
  const errors: unknown[] = [];
  for (const item of items) {
    try {
      visit(item);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
}
