import 'foekit/phaser/game';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';
import { phaserProject } from '../support/phaser-project.js';

/** A copy of the example, as a project with its own Phaser. */
function makeProject() {
  const project = phaserProject();
  cpSync(inRoot('examples/phaser-topdown'), project.folder, { recursive: true });
  return project;
}

const project = makeProject();

test('it takes under 40 lines to connect', () => {
  expect(project.read('connect.ts').split('\n').length).toBeLessThan(40);
});

test('a planning bot beats the golem, and the fight replays', () => {
  const run = project.json('run connect.ts --bot average --set health=2 --record fight.json');
  expect(run.outcome).toBe('won');
  expect(project.json('replay fight.json')).toMatchObject({ ok: true, outcome: 'won', hash: run.hash });
});

test('check finds that its #private fields, timers, tweens and singleton all rewind', () => {
  const { status, stdout } = project.foekit('check connect.ts --strict --runs 2 --seconds 10');
  expect(stdout).toContain('no faults');
  expect(status).toBe(0);
});

test('playtest blames each attack, gives the same results on any number of threads, and writes its report', () => {
  const line = 'playtest connect.ts --bot idle,masher --fights 4';
  const { bots, notes, map } = project.json(`${line} --workers 2 --report report.html`);
  expect(notes).toEqual([]);
  expect(bots[0]).toMatchObject({ name: 'idle', losses: 4, hitsTaken: 5 });
  expect(Object.keys(bots[0].hitsBy)).toEqual(['charge', 'embers', 'slam']);
  expect(map.rows[3]).toBe('#...#..........#...#');
  expect(project.json(`${line} --workers 1`).bots).toEqual(bots);
  for (const attack of ['slam', 'charge', 'embers']) expect(project.read('report.html')).toContain(attack);
});

test("tune finds a health between the masher's sure win and sure loss", () => {
  const result = project.json('tune connect.ts --vary health=1..21:10 --bot masher --win 0.5 --fights 6 --workers 1');
  expect(result).toMatchObject({ verdict: 'found', values: { health: 11 } });
});

test('dodge passes the slam, and fails it once its warning is too short', () => {
  const line = 'dodge connect.ts --attack slam --distances 2 --budget 6000';
  const fair = project.foekit(`${line} --report dodge.html`);
  expect(fair.status).toBe(0);
  expect(fair.stdout).toContain('passed');
  expect(project.read('dodge.html')).toContain('slam');
  const unfair = project.foekit(`${line} --set windUp=200`);
  expect(unfair.status).toBe(1);
  expect(unfair.stdout).toMatch(/failed: golem › slam .*cannot be escaped/);
});

test('the command uses the Phaser of the project, and finds its assets from any folder', () => {
  const own = tempProject();
  cpSync(inRoot('examples/phaser-topdown'), join(own.folder, 'game'), { recursive: true });
  mkdirSync(join(own.folder, 'game/node_modules/phaser/dist'), { recursive: true });
  own.write('game/node_modules/phaser/package.json', '{}');
  own.write(
    'game/node_modules/phaser/dist/phaser.js',
    `module.exports = require(${JSON.stringify(inRoot('node_modules/phaser/dist/phaser.js'))});
    module.exports.Game = class extends module.exports.Game { boot() { console.error('own copy'); super.boot(); } };`,
  );
  const { status, stderr } = own.foekit('run game/connect.ts --seconds 1');
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('own copy') });
});

test('a missing asset is named, with the fix', () => {
  const broken = makeProject();
  rmSync(join(broken.folder, 'public/golem.png'));
  const { status, stderr } = broken.foekit('run connect.ts');
  expect(stderr).toContain(
    `There is no file ${join(broken.folder, 'public/golem.png')}. Add the file, or set "assets"`,
  );
  expect(status).toBe(2);
});

test('a singleton that is not listed in "state" is found, and no result is printed', () => {
  const broken = makeProject();
  broken.edit('connect.ts', 'state: [Progress],', '');
  const { status, stdout, stderr } = broken.foekit('playtest connect.ts --bot idle --fights 2 --workers 1');
  expect(stderr).toMatch(/not deterministic.*singleton/);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
});

test("an error in the game's code is given with its file and line", () => {
  const broken = makeProject();
  broken.edit('golem.ts', 'this.warning = move;', 'this.#knight.shield.raise(this.#aim);');
  const line = broken.read('golem.ts').split('shield')[0].split('\n').length;
  const { status, stderr } = broken.foekit('run connect.ts');
  expect(stderr).toContain(`at golem.ts:${line}:`);
  expect(status).toBe(1);
});

test("in a user's own test, its #private fields are out of reach, so it is rewound by restarting", async () => {
  const { phaserGame } = await import('foekit/phaser/game');
  const [{ config }, { Progress }] = await Promise.all([
    import('../../examples/phaser-topdown/config.js'),
    import('../../examples/phaser-topdown/progress.js'),
  ]);
  const game = phaserGame({
    name: 'crypt',
    config,
    assets: new URL('../../examples/phaser-topdown/public', import.meta.url),
    keys: { left: 'A', right: 'D', slash: 'SPACE' },
    state: [Progress.instance],
    start() {
      Progress.instance.hearts = 5;
    },
    actors(running) {
      const { knight, golem } = running.scene.getScene('crypt');
      return [
        { sprite: knight, kind: 'knight', team: 'hero', health: Progress.instance.hearts },
        { sprite: golem, kind: 'golem', team: 'foe', health: golem.health },
      ];
    },
  });
  const fight = await game.start();
  const play = (input) => Array.from({ length: 200 }, () => fight.step(input) && fight.hash());
  const snapshot = fight.snapshot();
  const first = play({ right: true });
  await fight.rewind(snapshot);
  expect(play({ right: true })).toEqual(first);
  expect(fight.notes.join()).toMatch(/rewound by restarting.*#private/);
  fight.close();
});
