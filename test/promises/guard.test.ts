// Shows that the checks of releases.test.ts fail on a breaking change, and allow a change that breaks no program.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { tempProject } from '../support/command.js';
import { brokenRuns, observeRuns } from './command.mjs';
import { brokenExports, brokenFiles, checksumsIn, observeExports, observePrograms } from './package.mjs';
import { brokenTypes } from './types.mjs';

// Each change is the declaration of an export X in the release, and then today. A name that begins with X is a helper.
// biome-ignore format: One change to a line is easier to read.
const BREAKING = {
  'a removed function': ['function X(): void', 'function Xother(): void'],
  'a removed type': ['interface X { a: 1 }', 'interface Xother { a: 1 }'],
  'a removed member': ['function X(): { a: 1; b: 1 }', 'function X(): { a: 1 }'],
  'a removed member of a config': ['interface X { a: 1; b: 1 }', 'interface X { a: 1 }'],
  'a removed optional member': ['interface X { a?: 1; b?: 1 }', 'interface X { a?: 1 }'],
  'a removed optional member, deep in a parameter': ['function X(o: { all: 1 | { a?: 1; b?: 1 }[] }): void', 'function X(o: { all: 1 | { a?: 1 }[] }): void'],
  'a removed optional member of a promised result': ['function X(): Promise<{ a: 1; b?: 1 }>', 'function X(): Promise<{ a: 1 }>'],
  'a removed optional member of a generic type': ['interface X<T> { a: T; b?: T }', 'interface X<T> { a: T }'],
  'a removed index signature': ['interface X { a?: 1; [key: string]: 1 | undefined }', 'interface X { a?: 1 }'],
  'a removed parameter': ['function X(a: 1, b?: 1): void', 'function X(a: 1): void'],
  'a removed overload': ['function X(a: 1): 1; function X(a: 2): 2', 'function X(a: 1): 1'],
  'a removed type parameter': ['function X<A, B = A>(a: A): A', 'function X<A>(a: A): A'],
  'a removed default of a type parameter': ['interface X<T = 1> { a: T }', 'interface X<T> { a: T }'],
  'a narrowed parameter': ['function X(a: 1 | 2): void', 'function X(a: 1): void'],
  'a narrowed parameter of a method': ['function X(): { go(a: 1 | 2): void }', 'function X(): { go(a: 1): void }'],
  'a narrowed parameter of an overloaded method': ['function X(): { go(): 0; go(a: 1 | 2): 1 }', 'function X(): { go(): 0; go(a: 1): 1 }'],
  'a narrowed type parameter': ['function X<T>(a: T): T', 'function X<T extends string>(a: T): T'],
  'a narrowed union': ['type X = 1 | 2', 'type X = 1'],
  'a new required parameter': ['function X(): void', 'function X(a: 1): void'],
  'a new required type parameter': ['function X<A>(a: A): A', 'function X<A, B>(a: A): A'],
  'a new required member of a config': ['interface X { a: 1 }', 'interface X { a: 1; b: 1 }'],
  'an option that becomes required': ['function X(o: { a?: 1 }): void', 'function X(o: { a: 1 }): void'],
  'a method of a program that is called with more': ['interface X { go(a: 1): void }', 'interface X { go(a: 1 | 2): void }'],
  'a hook that is given less': ['function X(hook: (c: { a: 1; b: 1 }) => void): void', 'function X(hook: (c: { a: 1 }) => void): void'],
  'a widened result': ['function X(): 1', 'function X(): 1 | undefined'],
  'a member that becomes read-only': ['function X(): { a: 1 }', 'function X(): Readonly<{ a: 1 }>'],
  'a received type that loses a member': ['interface X { a: 1; b?: 1 }', 'interface X { a: 1 }'],
  'a received type that is no longer accepted': ['function X(world: World): void', 'function X(world: World & { b: 1 }): void'],
};

// biome-ignore format: One change to a line is easier to read.
const ALLOWED = {
  'a widened parameter': ['function X(a: 1): void', 'function X(a: 1 | 2, b?: 1): void'],
  'an added overload': ['function X(a: 1): 1', 'function X(): 0; function X(a: 1): 1'],
  'an added option': ['interface X { a?: 1 }', 'interface X { a?: 1 | 2; b?: 1 }'],
  'an added type parameter with a default': ['type X = (world: World) => 1', 'type X<R = World> = (world: R) => 1'],
  'a function that becomes generic': [
    'function X(scene: Scene, options?: { bot?: (world: World) => 1 }): void',
    'function X<R extends Running = World>(game: Game<R>, options?: { bot?: (game: R) => 1 }): void',
  ],
  'a received type that gains a member and a base': ['interface X { a: 1; b: 1 }', 'interface Xbase { a: 1 } interface X extends Xbase { b: 1; c: 1 }'],
  'a hook that is given and returns a type that has grown': ['interface X { go?: (world: World) => World }', 'interface X { go?: (world: World) => World }'],
  'an interface that becomes an alias': ['interface X { a: 1; b?: 1 }', 'type X = { a: 1 } & { b?: 1 }'],
  'a member under a unique symbol': Array(2).fill('const Xkey: unique symbol; function X(): { [Xkey]: 1; a: 1 }'),
  'a class with private members': Array(2).fill('class X { private a; #private; go(a: 1): 1 }'),
};

describe('the comparison of types', () => {
  const changes = Object.entries({ ...BREAKING, ...ALLOWED });
  const nameOf = (change) => `X${changes.findIndex(([title]) => title === change)}_`;
  const declared = (side) =>
    changes.map(([title, texts]) =>
      texts[side]
        .replace(/\bX/g, nameOf(title))
        .replace(/\b(function|const|class|interface|type) /g, 'export declare $&'),
    );
  let faultsOf;

  beforeAll(() => {
    const { folder, write } = tempProject();
    write('package.json', '{ "name": "foekit", "type": "module", "exports": "./index.js" }');
    const today = `export interface Running { tick: number; heroes: 1 }
      export interface Game<R extends Running> { start(): Promise<R>; rate: number }
      export interface World extends Running { hero: 1 }
      export interface Scene extends Game<World> {}`;
    write('index.d.ts', [today, ...declared(1)].join('\n'));
    const names = changes.map(([title]) => nameOf(title));
    const release = `interface World { tick: number; hero: 1 }
      interface Scene { start(): Promise<World> }
      declare namespace foekit { export { World, Scene, ${names} } }`;
    const received = changes.filter(([title]) => title.startsWith('a received')).map(([title]) => nameOf(title));
    const roles = { received: ['World', 'Scene', ...received], growing: [] };
    const faults = brokenTypes([release, ...declared(0)].join('\n'), folder, roles);
    faultsOf = (change) => faults.filter((fault) => fault.startsWith(`foekit ${nameOf(change)}`));
  });

  test.each(Object.keys(BREAKING))('refuses %s', (change) => expect(faultsOf(change)).not.toEqual([]));
  test.each(Object.keys(ALLOWED))('allows %s', (change) => expect(faultsOf(change)).toEqual([]));
});

describe('the comparison of commands', () => {
  /** Observes a small command that has these flags and prints this JSON. */
  function observed(flags, json) {
    const { folder, write } = tempProject();
    const options = Object.fromEntries(flags.map((flag) => [flag, { type: 'boolean' }]));
    write(
      'main.cjs',
      `require('node:util').parseArgs({ options: ${JSON.stringify(options)} });
      console.log('${JSON.stringify(json)}');`,
    );
    return observeRuns(join(folder, 'main.cjs'), ['--strict --json'], folder);
  }

  test('refuses a lost flag, a lost field and a field of another type, and allows added ones', async () => {
    const before = await observed(['strict', 'json'], { all: [{ id: 1, x: 1 }] });
    const faultsOf = async (flags, json) => brokenRuns(before, await observed(flags, json));
    expect(await faultsOf(['strict', 'json', 'more'], { all: [{ id: 2, x: 2, y: 2 }] })).toEqual([]);
    expect(await faultsOf(['strict', 'json'], { all: [{ id: 1 }, { id: null }] })).toEqual([
      'foekit --strict --json: the field .all[].id was number and is now null|number.',
      'foekit --strict --json: the field .all[].x is gone.',
    ]);
    expect((await faultsOf(['json'], {})).join()).toMatch(/the status was 0 and is now 1.*Unknown option '--strict'/s);
  });

  test('refuses a route that is no longer served', () => {
    const serving = (...routes) => ({ play: { status: 'serving', routes, fields: {} } });
    expect(brokenRuns(serving('/ as text/html'), serving('/ as text/plain'))).toEqual([
      'foekit play: it no longer serves / as text/html.',
    ]);
  });
});

test('a lost value, entry point or command of the package is refused, and so is a program that does not compile', () => {
  const { folder, write } = tempProject();
  mkdirSync(join(folder, 'node_modules/foekit'), { recursive: true });
  function installed(manifest, source) {
    write('node_modules/foekit/package.json', JSON.stringify({ type: 'module', ...manifest }));
    write('node_modules/foekit/index.js', source);
    return observeExports(folder);
  }
  const exports = { '.': './index.js' };
  const before = installed(
    { bin: { foekit: 'main.js' }, exports: { ...exports, './lab': './index.js' } },
    'export const a = 1, b = 2;',
  );
  expect(brokenExports(before, installed({ bin: {}, exports }, 'export const a = 1, c = 2;'))).toEqual([
    'bin no longer has foekit at main.js.',
    'foekit no longer has number b.',
    'The entry point foekit/lab is gone.',
  ]);

  mkdirSync(join(folder, 'programs'));
  write('node_modules/foekit/index.d.ts', 'export const a: number;');
  write('programs/old.mts', "import { b } from 'foekit';");
  expect(() => observePrograms(folder)).toThrow("has no exported member 'b'");
});

test('an edited or removed fixture is refused, and an added one is allowed', () => {
  const { folder, write } = tempProject();
  for (const name of ['edited', 'kept', 'removed']) write(name, '1');
  const before = checksumsIn(folder);
  for (const name of ['added', 'edited']) write(name, '2');
  rmSync(join(folder, 'removed'));
  expect(brokenFiles(before, checksumsIn(folder))).toEqual(['edited has been edited.', 'removed has been removed.']);
});
