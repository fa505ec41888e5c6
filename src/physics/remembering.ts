/** Remembers one result for as long as what it was made from stays the same. */
export function remembering<T>(): (sources: readonly unknown[], make: () => T) => T {
  let last: { sources: readonly unknown[]; result: T } | undefined;
  return (sources, make) => {
    if (!last?.sources.every((source, i) => source === sources[i])) last = { sources, result: make() };
    return last.result;
  };
}
