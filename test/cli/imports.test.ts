import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { bundleForBrowser, bundleForHash } from '../../src/cli/bundle.js';
import { tempProject } from '../support/command.js';

const IMPORTS = `import { hero, patroller } from 'foekit/bestiary'; import { scene } from 'foekit/world';`;
const YARD = `{ name: 'yard', level: '.......\\n.@...P.\\n#######', hero, cast: { P: patroller } }`;

function makeProject(files: Record<string, string>) {
  const project = tempProject();
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) {
    mkdirSync(join(project.folder, name, '..'), { recursive: true });
    project.write(name, text);
  }
  return project;
}

/** What a file prints as JSON when the command loads it. */
function seenInNode(project: ReturnType<typeof tempProject>, code: string) {
  project.write('scene.ts', `${IMPORTS} ${code}; console.error(JSON.stringify(seen)); export default scene(${YARD});`);
  const { status, stderr } = project.foekit('run scene.ts --seconds 1');
  expect(status, stderr).toBe(0);
  return JSON.parse(stderr);
}

/** The same, from the bundle that a page gets. */
async function seenInPage(project: ReturnType<typeof tempProject>, code: string) {
  project.write('page.ts', `${code}; report(seen);`);
  let seen;
  const run = new Function('report', 'globalThis', await bundleForBrowser(join(project.folder, 'page.ts')));
  run((value) => (seen = JSON.parse(JSON.stringify(value))), { location: { href: 'http://localhost/' } });
  return seen;
}

test('a scene loads its own map and tileset in the documented way', async () => {
  const project = makeProject({
    'stone.tsx': '<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>',
    'yard.tmx': `<map width="6" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="stone.tsx"/>
      <layer name="collision"><data encoding="csv">0,0,0,0,0,0, 1,1,1,1,1,1</data></layer>
      <objectgroup><object type="Player" x="8" y="16"/><object type="Guard" x="72" y="16"/></objectgroup></map>`,
    'scene.ts': `${IMPORTS} import { findMap, readLevel } from 'foekit/formats';
      import yard from './yard.tmx?raw';
      import stone from './stone.tsx?raw';
      const { map, read } = findMap({ 'yard.tmx': yard, 'stone.tsx': stone });
      export default scene({ name: 'yard', level: await readLevel(map, read), hero, cast: { Guard: patroller } });`,
  });
  expect(project.json('run scene.ts --seconds 1').ticks).toBe(60);
  const page = await bundleForBrowser(join(project.folder, 'scene.ts'));
  expect(page).toContain('<object type="Guard"');
  expect(page).toContain('<tileset name="stone"');
});

test("Vite's imports and import.meta.env work in Node and in a page", async () => {
  const project = makeProject({
    '.env': 'VITE_LIVES=3\nVITE_NAME=a\nSECRET=hidden',
    '.env.local': 'VITE_NAME=b',
    'art/imp.png': 'png',
    'public/hit.ogg': 'ogg',
    'notes.json': '{"a":1}',
    'look.css': 'body { background: url(missing.png) }',
    'hud.module.css': '.bar {}',
  });
  const code = `import imp from './art/imp.png'; import hit from '/hit.ogg'; import './look.css';
    import url from './notes.json?url'; import raw from './notes.json?raw'; import data from './notes.json';
    import text from './notes.json' with { type: 'text' }; import hud from './hud.module.css';
    const seen = { urls: [imp, hit, url, new URL('./art/imp.png', import.meta.url)], raw, data, text, bar: hud.bar,
      env: import.meta.env, lives: import.meta.env.VITE_LIVES }`;
  const same = {
    raw: '{"a":1}',
    data: { a: 1 },
    text: '{"a":1}',
    bar: 'bar',
    lives: '3',
    env: { VITE_LIVES: '3', VITE_NAME: 'b', BASE_URL: '/', MODE: 'development', DEV: true, PROD: false, SSR: false },
  };
  const files = ['art/imp.png', 'public/hit.ogg', 'notes.json', 'art/imp.png'];
  expect(seenInNode(project, code)).toEqual({
    ...same,
    urls: files.map((name) => pathToFileURL(join(project.folder, name)).href),
  });
  const types = ['image/png', 'audio/ogg', 'application/json', 'image/png'];
  expect(await seenInPage(project, code)).toEqual({
    ...same,
    urls: files.map((name, i) => `data:${types[i]};base64,${btoa(project.read(name))}`),
  });
});

test('each file knows its own place', () => {
  const project = makeProject({
    'levels/one.ts': `const { url } = import.meta;
      export default [import.meta.url, url, import.meta.dirname, import.meta.filename];`,
    'levels/two.cjs': `'use strict'\nmodule.exports = [__dirname, __filename];`,
  });
  const [folder, one, two] = ['', 'one.ts', 'two.cjs'].map((name) => join(project.folder, 'levels', name));
  expect(
    seenInNode(
      project,
      `import one from './levels/one.js'; import two from './levels/two.cjs'; const seen = [one, two]`,
    ),
  ).toEqual([
    [pathToFileURL(one).href, pathToFileURL(one).href, folder, one],
    [folder, two],
  ]);
});

test('CommonJS files can require foekit, and get the same copy', () => {
  const project = makeProject({
    'enemies.cjs': `exports.guard = require('foekit/bestiary').patroller;`,
    'scene.cjs': `const { hero, patroller } = require('foekit/bestiary');
      module.exports = require('foekit/world').scene(${YARD});`,
  });
  expect(project.json('run scene.cjs --seconds 1').ticks).toBe(60);
  expect(seenInNode(project, `import { guard } from './enemies.cjs'; const seen = guard === patroller`)).toBe(true);
});

test('a scene keeps its #private fields, which a frozen object can change', () => {
  const code = `class Count { #n = 1; up() { return ++this.#n; } } const seen = Object.freeze(new Count()).up()`;
  expect(seenInNode(makeProject({}), code)).toBe(2);
});

test('the fingerprint holds no path, and changes with an imported asset', async () => {
  const hashWith = (art: string) => {
    const code = `import imp from './imp.png'; export default [imp, import.meta.url];`;
    return bundleForHash(join(makeProject({ 'imp.png': art, 'scene.ts': code }).folder, 'scene.ts'));
  };
  expect(await hashWith('one')).toBe(await hashWith('one'));
  expect(await hashWith('one')).not.toBe(await hashWith('two'));
});

test.each([
  [
    'run',
    `\nconst all = import.meta.glob('./*.ts');`,
    /scene\.ts:2:13: import\.meta\.glob works only in Vite\. Import/,
  ],
  ['run', `import text from './lost.tmx?raw'; console.log(text);`, /scene\.ts:1:\d+: Could not resolve "\.\/lost\.tmx/],
  ['run', `import 'phaser';`, /scene\.ts:1:\d+: Phaser is not installed here\. Run "npm install phaser"/],
  ['run', `class A { #x = 1; m() { return this.#x +; } } import.meta.url;`, /scene\.ts:1:\d+: Unexpected ";"/],
  ['play', `import 'node:fs/promises';`, /scene\.ts:1:\d+: "node:fs\/promises" is part of Node.*\?raw/],
])('%s refuses %s', (command, code, message) => {
  const project = makeProject({ 'scene.ts': `${IMPORTS} ${code} export default scene(${YARD});` });
  const { status, stderr } = project.foekit(`${command} scene.ts`);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
