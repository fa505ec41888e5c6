import { execFileSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { columns, table } from '../../src/cli/columns.js';

const linesOf = (text) => stripVTControlCharacters(text).split('\n');

/** Each of these takes four cells of a terminal. */
const NAMES = [
  ['plain letters', 'ogre'],
  ['wide characters', '竜王'],
  ['a combining accent', 'fe\u0301es'],
  ['emoji, one of them joined from several', '🐉👩\u200d🚀'],
  ['a colour code', '\u001b[31mogre\u001b[39m'],
];

test.each(NAMES)('columns line up on the left and on the right with %s', async (_, name) => {
  const rows = [
    [name, name, 'a'],
    ['wraith', '123456', 'b'],
  ];
  const shown = stripVTControlCharacters(name);
  expect(linesOf(await columns([['kind'], ['hits', true], ['end']], rows))).toEqual([
    'kind      hits  end',
    `${shown}      ${shown}  a`,
    'wraith  123456  b',
  ]);
});

test.each(NAMES)("a table's values line up after a label with %s", async (_, name) => {
  const rows = [
    [name, 'a'],
    ['wraith', 'b'],
  ];
  expect(linesOf(await table(rows))).toEqual([`${stripVTControlCharacters(name)}    a`, 'wraith  b']);
});

test('a wide heading sets the width of its column, and a row may be short', async () => {
  expect(linesOf(await columns([['体力値'], ['end']], [['9', 'a'], ['8']]))).toEqual(['体力値  end', '9       a', '8']);
});

test('the command loads string-width only to print a table', () => {
  const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hook = asModule(`export function resolve(name, context, next) {
    if (name === 'string-width') throw new Error('string-width was loaded');
    return next(name, context);
  }`);
  const preload = asModule(`import { register } from 'node:module'; register(${JSON.stringify(hook)});`);
  // This runs the command as it ships, because the copy that the other tests use has its packages bundled in.
  const command = inRoot('dist/cli/main.js');
  const run = (...args) => execFileSync(process.execPath, ['--import', preload, command, ...args], { stdio: 'pipe' });
  expect(() => run('tunables', 'duel', '--json')).not.toThrow();
  expect(() => run('tunables', 'duel')).toThrow('string-width was loaded');
});
