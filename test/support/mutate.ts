import fc from 'fast-check';

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))];
}

const ODD = [
  undefined,
  null,
  -1,
  0,
  0.5,
  1e308,
  2 ** 40,
  '',
  'x',
  '__proto__',
  'constructor',
  true,
  [],
  {},
  [[]],
  JSON.parse('{"__proto__":{"polluted":1}}'),
];

/** Copies of some JSON, each with one part missing or replaced. */
export function damaged(data) {
  return fc.tuple(fc.constantFrom(...pathsIn(data).slice(1)), fc.constantFrom(...ODD)).map(([path, value]) => {
    const copy = structuredClone(data);
    path.slice(0, -1).reduce((node, key) => node[key], copy)[path.at(-1)] = value;
    return JSON.parse(JSON.stringify(copy));
  });
}
