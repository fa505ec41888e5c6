// The command runs a Phaser game that is written as a plain script, with no classes and no imports.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { phaserWorkshop, writeScriptGame } from '../support/phaser-project.js';

function project() {
  const shop = phaserWorkshop();
  writeScriptGame(shop);
  return shop;
}

test('the variables at the top of its file rewind, and each fight finds them unchanged', () => {
  const { bots, notes } = project().json('playtest connect.js --bot idle,average --fights 2 --workers 1');
  expect(notes).toEqual([expect.stringContaining('The game gives no "tiles"')]);
  expect(bots[0]).toMatchObject({ name: 'idle', losses: 2, hitsTaken: 3 });
  expect(bots[1]).toMatchObject({ name: 'average', wins: 2 });
});

test('a variable of a closure is still found to be outside the state', () => {
  const shop = project();
  shop.edit('game.js', 'function update() {', 'let speedNow;\nfunction update() {');
  shop.edit('game.js', 'function create() {', 'function create() { let speed = 0; speedNow = () => ++speed % 90;');
  shop.edit('game.js', 'held.a ? -60 : held.d ? 60 : 0', 'speedNow()');
  expect(shop.foekit('check connect.js --runs 1 --seconds 2').stdout).toContain('outside-state');
});

test('a project with no Phaser is told to install it', () => {
  const shop = project();
  rmSync(join(shop.folder, 'node_modules'), { recursive: true });
  const { status, stderr } = shop.foekit('run connect.js');
  expect(stderr).toContain('connect.js: Phaser is not installed here.');
  expect(status).toBe(2);
});
