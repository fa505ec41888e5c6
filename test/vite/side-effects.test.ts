import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { parseSource } from '../../src/source/index.js';
import { analyseLoading } from '../../src/vite/side-effects.js';
import { SourceModule } from '../../src/vite/source-module.js';

const HELPERS = `
  import { brainsFor } from 'foekit';
  export { creature as made } from 'foekit/world';
  export const kit = brainsFor()({ name: 'imp' });
  export const registry = [];
  export function register(kind) { registry.push(kind); return kind; }
  export const attack = (name, { state }) => state({ attack: name, enter: () => window.shake() });
  export default { double: (x) => 2 * x, announce() { console.log('hello'); } };`;

function sideEffectOf(source) {
  const modules = new Map();
  for (const [id, text] of Object.entries({ './helpers': HELPERS, './enemy': source })) {
    const module = new SourceModule(id, text, parseSource(text, 'ts'));
    for (const { specifier } of module.allImports) module.resolved.set(specifier, specifier);
    modules.set(id, module);
  }
  return analyseLoading(modules.get('./enemy'), modules).sideEffect;
}

test.each([
  'examples/canvas/wasp.ts',
  'examples/phaser/imp.ts',
  'examples/phaser-reef/crab.ts',
  'examples/boss/boss.ts',
  'examples/colossus/hand.ts',
  'examples/stealth/guard.ts',
  'examples/twins/twins.ts',
  'examples/own-engine/bat.ts',
  'templates/my-boss.ts',
  'src/bestiary/orrery/patterns.ts',
  'src/bestiary/duellist/duellist.ts',
])('%s can run twice', (file) => {
  expect(sideEffectOf(readFileSync(inRoot(file), 'utf8'))).toBeUndefined();
});

test.each([
  "import { kit, attack, made } from './helpers'; export default made({ brain: kit.machine({ a: attack('a', kit) }) });",
  "import * as all from './helpers'; const { guard } = all.kit; export const near = guard('near', () => alert(1));",
  "import tools from './helpers'; export const sizes = [1, 2].map(tools.double).map((x) => Math.sqrt(x));",
  "const states = {}; for (const name of ['a', 'b']) states[name] = { enter: () => fetch('/') };",
  'function ring(n) { const list = []; for (let i = 0; i < n; i++) list.push(i); return list; } const a = ring(3);',
  "let speed = 3; enum Mood { Calm } declare class Sprite {} import './style.css'; const names = new Set(['a']);",
  "import { ease } from 'easing'; const curve = /* @__PURE__ */ ease('in');",
])('this can run twice: %s', (source) => {
  expect(sideEffectOf(source)).toBeUndefined();
});

test.each([
  ["import Phaser from 'phaser'; const game = new Phaser.Game({});", 'line 1 calls "Phaser.Game"'],
  ["import kaplay from 'kaplay';\nexport const k = kaplay();", 'line 2 calls "kaplay"'],
  ["import { kit } from './helpers'; const brain = kit.machine({}).spawn({});", 'calls "kit.machine({}).spawn"'],
  ["import { duel } from 'foekit/scenes'; const world = await duel.start();", 'calls "duel.start"'],
  ["import { hostFoes } from 'foekit/host'; const foes = hostFoes({}, {});", 'calls "hostFoes"'],
  ["import { register } from './helpers'; export const imp = register({});", 'line 6 of helpers changes "registry"'],
  ["import { registry } from './helpers'; registry.push(1);", 'changes "registry"'],
  ["import tools from './helpers'; const x = tools.announce();", 'calls "console.log"'],
  ['window.count = (window.count ?? 0) + 1;', 'changes "window.count"'],
  ['const page = window; page.count++;', 'changes "page.count"'],
  ['Object.assign(globalThis, { a: 1 });', 'changes "globalThis"'],
  ['const timers = [1, 2].map(() => setInterval(() => {}, 5));', 'calls "setInterval"'],
  ['const run = (work) => work(); run(() => alert(1));', 'calls "work"'],
  ['(() => { requestAnimationFrame(() => {}); })();', 'calls "requestAnimationFrame"'],
  ["await import('./level.js');", 'line 1'],
  ['export class Level {}', 'declares a class'],
  ['let score = 0; export const add = () => score++;', 'keeps state in the variable "score"'],
  ['import.meta.hot?.accept();', 'calls "import.meta.hot?.accept"'],
])('this must not run twice: %s', (source, reason) => {
  expect(sideEffectOf(source)).toContain(reason);
});
