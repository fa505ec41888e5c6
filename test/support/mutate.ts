import fc from 'fast-check';

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))];
}

const at = (data, path) => path.reduce((node, key) => node[key], data);
const POLLUTER = '{"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}}}';

const ODD = [
  ...[undefined, null, true, false],
  ...[-1, 0, 0.5, 1, 1000, 1e6, -1e6, 2 ** 31 - 1, 2 ** 40, 1e12, -1e12, 1e15, 2 ** 53 - 1, 1e308, 5e-324],
  ...['', 'x', '__proto__', 'constructor', [], {}, [[]], [null], JSON.parse(POLLUTER)],
];

/** What a value can become, given another from elsewhere in the file. */
const CHANGES = [
  ...ODD.map((odd) => () => odd),
  ...Array(6).fill((_, other) => other),
  (value) => (Array.isArray(value) ? [...value, ...value] : typeof value === 'number' ? -value : value),
  (value) => (Array.isArray(value) ? value.toReversed() : typeof value === 'number' ? value + 1 : value),
  (value) => (value?.slice ? value.slice(0, value.length >> 1) : { ...value, ...JSON.parse(POLLUTER) }),
];

/** Copies of some JSON, each with one part missing or changed, and the path of that part. A crowd's fields count once. */
export function damages(data) {
  const paths = pathsIn(data).slice(1);
  const alike = new Map();
  for (const path of paths) {
    const shape = path.join().replace(/\d+/g, '');
    (alike.get(shape) ?? alike.set(shape, []).get(shape)).push(path);
  }
  const groups = [...alike.values()];
  const text = JSON.stringify(data);
  return fc.noBias(fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat())).map(([group, member, other, change]) => {
    const choices = groups[group % groups.length];
    const path = choices[member % choices.length];
    const copy = JSON.parse(text);
    const value = CHANGES[change % CHANGES.length](at(data, path), at(data, paths[other % paths.length]));
    at(copy, path.slice(0, -1))[path.at(-1)] = value;
    return { path, value, copy: JSON.parse(JSON.stringify(copy)) };
  });
}

export function damaged(data) {
  return damages(data).map(({ copy }) => copy);
}
