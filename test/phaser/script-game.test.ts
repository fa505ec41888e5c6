// The command runs a Phaser game that is written as a plain script, with no classes and no imports.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { phaserProject, writeScriptGame } from '../support/phaser-project.js';

function makeProject() {
  const project = phaserProject();
  writeScriptGame(project);
  return project;
}

test('the variables at the top of its file rewind, and each fight finds them unchanged', () => {
  const { bots, notes } = makeProject().json('playtest connect.js --bot idle,average --fights 2 --workers 1');
  expect(notes).toEqual([expect.stringContaining('The game gives no "tiles"')]);
  expect(bots[0]).toMatchObject({ name: 'idle', losses: 2, hitsTaken: 3 });
  expect(bots[1]).toMatchObject({ name: 'average', wins: 2 });
});

test('a variable of a closure is still found to be outside the state', () => {
  const project = makeProject();
  project.edit('game.js', 'function update() {', 'let speedNow;\nfunction update() {');
  project.edit('game.js', 'function create() {', 'function create() { let speed = 0; speedNow = () => ++speed % 90;');
  project.edit('game.js', 'held.a ? -60 : held.d ? 60 : 0', 'speedNow()');
  expect(project.foekit('check connect.js --runs 1 --seconds 2').stdout).toContain('outside-state');
});

test('a project with no Phaser is told to install it', () => {
  const project = makeProject();
  rmSync(join(project.folder, 'node_modules'), { recursive: true });
  const { status, stderr } = project.foekit('run connect.js');
  expect(stderr).toContain('connect.js: Phaser is not installed here.');
  expect(status).toBe(2);
});
