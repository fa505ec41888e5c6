import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { faultOf } from '../../scripts/check-imports.mjs';
import { inRoot } from '../../scripts/tools.mjs';
import { workshop } from '../support/command.js';

test.each([
  ['src/world/tick.ts', '../level/index.js', undefined],
  ['src/scenes/duel.ts', 'foekit/world', undefined],
  ['src/world/tick.ts', '../level/mover.js', 'go through the index.ts of level'],
  ['src/brain/kit.ts', '../level/index.js', 'level is not on a row below brain'],
  ['src/world/tick.ts', 'foekit/bestiary', 'bestiary is not on a row below world'],
  ['src/brain/kit.ts', 'commander', 'brain has no dependencies'],
  ['playground/main.tsx', '../src/world/index.js', 'playground imports as a user does, from "foekit/…"'],
])('the import rules: %s from %s', (file, specifier, fault) => expect(faultOf(file, specifier)).toBe(fault));

const pages = [
  'README.md',
  ...readdirSync(inRoot('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const programs = pages.flatMap((page) => {
  const blocks = [...readFileSync(inRoot(page), 'utf8').matchAll(/```ts\n(import [\s\S]*?)```/g)].map(
    ([, code]) => code,
  );
  return blocks.map((code, i) => [page, i + 1, code]);
});

test.each(programs)('%s: program %i runs', (_page, _number, code) => {
  const shop = workshop();
  const isScene = code.includes('export default');
  shop.write('doc.ts', isScene ? code : `${code}\nexport { duel as default } from 'foekit/scenes';`);
  const { status, stderr } = shop.foekit('run doc.ts --bot random --seconds 20');
  rmSync(shop.folder, { recursive: true });
  expect([status, stderr]).toEqual([0, '']);
});
