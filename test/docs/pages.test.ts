import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { blocks, examples, pages, textOf } from './manual.js';

const proseOf = (page) => textOf(page).replace(/^ *```[\s\S]*?^ *```$/gm, '');
const anchorsOf = (page) =>
  proseOf(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test.each(pages)("%s's links lead somewhere", (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(inRoot(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => page !== 'README.md' && !textOf('README.md').includes(`](${page}`))).toEqual([]);
});

test('every block is of a kind that is checked', () => {
  const checked = ['ts', 'diff', 'sh', 'console', 'json', 'text'];
  const isUnchecked = ({ language, code }) =>
    !checked.includes(language) || (language === 'text' && /^\$ /m.test(code));
  expect(blocks.filter(isUnchecked).map(({ place }) => place)).toEqual([]);
  for (const { language, code } of blocks) if (language === 'json') expect(() => JSON.parse(code)).not.toThrow();
});

test('the manual names every function and value that is exported', async () => {
  const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  const quoted = new Set(
    pages
      .flatMap((page) => textOf(page).match(/```[\s\S]*?```|`[^`]+`/g))
      .join()
      .match(/\w+/g),
  );
  const entries = Object.values(exports).filter(({ types }) => types);
  const modules = await Promise.all(entries.map((entry) => import(inRoot(entry.default))));
  expect(modules.flatMap(Object.keys).filter((name) => !quoted.has(name))).toEqual([]);
});

const MAIN_FUNCTIONS = [
  ...[
    'brainsFor',
    'guard',
    'fixedClock',
    'parseLevel',
    'clip',
    'findPath',
    'findPlatformPath',
    'distanceField',
    'generateDungeon',
    'readLevel',
    'readAseprite',
  ],
  ...['creature', 'projectile', 'scene', 'record', 'playReplay', 'physics', 'arcadeFoes', 'defineGame', 'phaserGame'],
  ...['check', 'playtest', 'tune', 'dodge', 'timeline', 'mountInspector', 'inspectGame'],
];

test('each main function has an example in its doc comment', () => {
  expect(MAIN_FUNCTIONS.filter((name) => !examples.some((example) => example.of === name))).toEqual([]);
});
