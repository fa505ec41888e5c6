import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { servePlayground } from '../../scripts/serve.mjs';
import { bundleForHash } from '../../src/cli/bundle.js';
import { tempProject } from '../support/command.js';
import { sheetOf } from '../support/sheets.js';

const red = sheetOf([
  [255, 0, 0],
  [9, 9, 9],
]);
const turned = sheetOf(
  [
    [0, 255, 0],
    [9, 9, 9],
    [1, 1, 1],
  ],
  { rotated: true },
);

const sceneWith = (imports: string, sheet: string): string => `import { hero, patroller } from 'foekit/bestiary';
import { scene } from 'foekit/world';
${imports}
export default scene({ name: 'yard', level: '@..P\\n####', hero, cast: { P: patroller.variant({ ${sheet} }) } });`;
const WITH_ART = sceneWith(
  `import data from './art/imp.json'; import picture from './art/imp.png';`,
  'sheet: { data, picture }',
);

function projectWith(files: Record<string, string | Buffer>) {
  const project = tempProject();
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project.folder, file)), { recursive: true });
    writeFileSync(join(project.folder, file), content);
  }
  return project;
}

const fingerprintOf = (code: string, json: string, png: Buffer): Promise<string> =>
  bundleForHash(join(projectWith({ 'yard.ts': code, 'art/imp.json': json, 'art/imp.png': png }).folder, 'yard.ts'));

test("art is not in a queue's fingerprint, but the timing of clips is", async () => {
  expect(await fingerprintOf(WITH_ART, red.json, red.png)).toBe(await fingerprintOf(WITH_ART, turned.json, turned.png));
  const timed = sceneWith(
    `import sheet from './art/imp.json'; import { readSheet } from 'foekit/formats';`,
    'sheet, clips: readSheet(sheet).clips',
  );
  const first = await fingerprintOf(timed, red.json, red.png);
  expect(await fingerprintOf(timed, red.json.replace('"x":16', '"x":18'), turned.png)).toBe(first);
  expect(await fingerprintOf(timed, red.json.replace('"duration":100', '"duration":90'), red.png)).not.toBe(first);
});

test('a sheet changes no result or save, and no command in Node opens its picture', () => {
  const spy = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    for (const [owner, name] of [[fs, 'readFileSync'], [fs, 'openSync'], [fs, 'readFile'], [fs.promises, 'readFile']]) {
      const real = owner[name];
      owner[name] = (file, ...rest) => (String(file).endsWith('.png') && process.exit(77), real(file, ...rest));
    }
    syncBuiltinESMExports();`;
  const files = { 'art.ts': WITH_ART, 'plain.ts': sceneWith('', ''), 'spy.mjs': spy };
  const project = projectWith({ ...files, 'art/imp.json': red.json, 'art/imp.png': red.png });
  const before = process.env.NODE_OPTIONS ?? '';
  process.env.NODE_OPTIONS = `${before} --import ${pathToFileURL(join(project.folder, 'spy.mjs'))}`;
  try {
    const [art, plain] = ['art', 'plain'].map((name) =>
      project.json(`run ${name}.ts --bot masher --seconds 2 --save ${name}.json`),
    );
    expect(art.hash).toMatch(/\w{8}/);
    expect(art.hash).toBe(plain.hash);
    expect(project.read('art.json')).toBe(project.read('plain.json'));
    expect(project.foekit('playtest art.ts --fights 1 --seconds 1 --bot idle').status).toBe(0);
  } finally {
    process.env.NODE_OPTIONS = before;
  }
});

test("play serves the picture beside each kind's own sheet, and no other", async () => {
  const code = sceneWith(`import a from './a/imp.json'; import b from './b/renamed.json';`, 'sheet: a').replace(
    ' hero, cast',
    ' hero: hero.variant({ sheet: b }), cast',
  );
  const pictures = { 'a/imp.png': red.png, 'b/renamed.png': turned.png };
  const project = projectWith({
    'yard.ts': code,
    'a/imp.json': red.json,
    'b/renamed.json': turned.json,
    'a/other.png': red.png,
    ...pictures,
  });
  const server = await servePlayground(['yard.ts'], { cwd: project.folder });
  try {
    const get = (name: string) => fetch(new URL(`/picture?${new URLSearchParams({ name })}`, server.url));
    const names = Object.keys(await (await fetch(new URL('/pictures.json', server.url))).json()).sort();
    expect(names.map((name) => name.split('/').slice(-2).join('/'))).toEqual(Object.keys(pictures));
    for (const [i, png] of Object.values(pictures).entries())
      expect(Buffer.from(await (await get(names[i])).arrayBuffer())).toEqual(png);
    expect((await get(names[0].replace('imp.png', 'other.png'))).ok).toBe(false);
  } finally {
    server.stop();
  }
});
