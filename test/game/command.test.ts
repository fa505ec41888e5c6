// Every tool of the command, on the example of a game with its own engine.
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redisServer } from '../../scripts/redis.mjs';
import { inRoot } from '../../scripts/tools.mjs';
import { background, labProject, lotteryScene } from '../support/lab-commands.js';

const GAME = 'own-engine.ts';

function caveProject() {
  const project = labProject();
  cpSync(inRoot('examples/own-engine'), project.folder, { recursive: true });
  return project;
}

test('the game is connected in under 40 lines', () => {
  expect(caveProject().read(GAME).split('\n').length).toBeLessThan(40);
});

test('run traces and records a fight, which replay checks against the rules of today', () => {
  const project = caveProject();
  const run = project.json(`run ${GAME} --bot novice --seed 2 --record r.json --trace t.jsonl`);
  const trace = project.read('t.jsonl').trim().split('\n').map(JSON.parse);
  const hitsTaken = trace.filter(({ event, kind }) => event === 'hit' && kind === 'knight').length;
  expect(hitsTaken).toBe(4 - run.actors[0].health);
  expect(new Set(trace.filter(({ event }) => event === 'enter').map(({ kind }) => kind))).toEqual(
    new Set(['knight', 'ogre', 'bat']),
  );
  expect(project.json('replay r.json')).toMatchObject({
    ok: true,
    ticks: run.ticks,
    hash: run.hash,
    outcome: run.outcome,
    hitsTaken,
  });
  project.edit('cave.ts', '35 * this.facing', '36 * this.facing');
  expect(project.foekit('replay r.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('differs at tick 50: ogre 2 › x'),
  });
});

test('a run that is saved and resumed ends as one that was not', () => {
  const project = caveProject();
  const flags = `${GAME} --bot hopper --set ogreHealth=30`;
  project.json(`run ${flags} --seed 5 --seconds 3 --save s.json`);
  expect(project.json(`run ${flags} --seconds 4 --resume s.json`)).toEqual({
    ...project.json(`run ${flags} --seed 5 --seconds 7`),
    ticks: 350,
  });
  expect(project.foekit(`run ${GAME} --resume s.json --set windUp=1`).stderr).toContain('windUp cannot change');
});

test('check reads the brain, and finds state that a snapshot misses', () => {
  const project = caveProject();
  expect(project.json(`check ${GAME} --runs 3`)).toMatchObject({ ok: true, kinds: ['bat'], findings: [] });
  expect(project.json(`graph ${GAME}`).mermaid).toContain('telegraph dive');
  project.edit('bat.ts', "telegraph: 'dive',", '');
  expect(JSON.parse(project.foekit(`check ${GAME} --runs 0 --json`).stdout).findings).toMatchObject([
    { rule: 'no-telegraph' },
  ]);
  project.edit('cave.ts', 'export class Cave {', 'let attacks = 0;\nexport class Cave {');
  project.edit('cave.ts', 'this.knight = new', 'attacks = 0;\nthis.knight = new');
  project.edit('cave.ts', 'Math.random() < 0.5', 'attacks++ % 1000 === 0');
  expect(project.foekit(`check ${GAME} --runs 1`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /ogre \[outside-state\]\n.*At tick 50, ogre 2 › telegraph is "stomp", but was "charge"/,
    ),
  });
});

test('playtest gives one result on one thread, on two, and through Redis, and run plays any of its fights again', async () => {
  const project = caveProject();
  const line = `playtest ${GAME} --bot masher,novice,hopper --fights 3 --seconds 30`;
  const result = project.json(`${line} --workers 1 --report p.html`);
  expect(project.json(`${line} --workers 2`)).toEqual(result);
  expect(project.read('p.html')).toContain('Where the hero is hit');
  const [{ seed, ticks }] = result.bots[1].notable;
  expect(project.json(`run ${GAME} --bot novice --seed ${seed} --seconds 30`).ticks).toBe(ticks);

  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  await background(redisServer(), ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], project.folder).says(
    'Ready to accept',
  );
  const queue = `--redis redis://127.0.0.1:${port}`;
  project.start(`worker ${GAME} --workers 1 ${queue}`);
  expect(JSON.parse((await project.start(`${line} ${queue} --json`).ended).stdout)).toEqual(result);
});

test('tune finds a value at which playtest gives the same rate', () => {
  const project = caveProject();
  const { verdict, values, probes } = project.json(
    `tune ${GAME} --bot masher --vary knightHealth=1..16:1 --win 0.5 --fights 12 --seconds 40`,
  );
  const { firstSeed, fights, wins } = probes.at(-1);
  const again = `playtest ${GAME} --bot masher --set knightHealth=${values.knightHealth} --seed ${firstSeed} --fights ${fights} --seconds 40`;
  expect(verdict).toBe('found');
  expect(probes[0].wins).toBe(0);
  expect(project.json(again).bots[0].wins).toEqual(wins);
});

test('dodge passes each attack, writes witnesses that replay, and fails a wind-up that is too short', () => {
  const project = caveProject();
  const { attacks } = project.json(`dodge ${GAME} --witnesses w --report d.html`);
  expect(attacks.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['bat dive', 'ogre charge', 'ogre stomp']);
  expect(project.read('d.html')).toContain('tiles apart');
  const [witness] = readdirSync(join(project.folder, 'w'));
  expect(project.json(`replay w/${witness}`)).toMatchObject({ ok: true, hitsTaken: 0 });
  expect(project.foekit(`dodge ${GAME} --set windUp=0.1 --attack stomp`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('ogre › stomp cannot be escaped at 2'),
  });
});

test.each(['run', 'check', 'playtest --fights 1 --bot idle'])('%s ends a step that never does', (command) => {
  const project = caveProject();
  project.edit('cave.ts', 'this.buttons = buttons;', 'while (this.knight.health < 4);\nthis.buttons = buttons;');
  const { status, stderr } = project.foekit(`${command} ${GAME} --watchdog 1`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/tick \d+: a tick did not end within 1 s\. End its loop/);
});

test('replay ends a step that never does', () => {
  const project = caveProject();
  project.foekit(`run ${GAME} --seconds 1 --record r.json`);
  project.edit('cave.ts', 'this.buttons = buttons;', 'while (buttons);');
  expect(project.foekit('replay r.json --watchdog 1')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('tick 1: a tick did not end within 1 s'),
  });
});

test('an error in the game gives its file and line, and a level is refused', () => {
  const project = caveProject();
  expect(project.foekit(`run ${GAME} --level x.txt`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('loads its own levels'),
  });
  project.edit('cave.ts', 'this.safeFor = 1;', "throw new Error('ouch');");
  expect(project.foekit(`run ${GAME}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cave › tick \d+: step threw: ouch\n {2}at cave\.ts:\d+/),
  });
});

test("a scene's declared bot plays in run, playtest and tune", () => {
  const project = labProject();
  project.write(
    's.ts',
    lotteryScene().replace("name: 'lottery',", "name: 'lottery', bots: { walker: () => () => ({ right: true }) },"),
  );
  expect(project.json('run s.ts --bot walker').hash).not.toBe(project.json('run s.ts').hash);
  expect(project.json('playtest s.ts --bot walker --fights 4').bots).toMatchObject([{ name: 'walker', fights: 4 }]);
  expect(project.json('tune s.ts --bot walker --vary luck=0..1 --win 0.5 --fights 40').verdict).toBe('found');
});
