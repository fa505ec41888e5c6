// Every tool of the command, on the example of a game with its own engine.
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redisServer } from '../../scripts/redis.mjs';
import { inRoot } from '../../scripts/tools.mjs';
import { background, labShop, lotteryScene } from '../support/lab-commands.js';

const GAME = 'own-engine.ts';

function caveShop() {
  const shop = labShop();
  cpSync(inRoot('examples/own-engine'), shop.folder, { recursive: true });
  return shop;
}

test('the game is connected in under 40 lines', () => {
  expect(caveShop().read(GAME).split('\n').length).toBeLessThan(40);
});

test('run traces and records a fight, which replay checks against the rules of today', () => {
  const shop = caveShop();
  const run = shop.json(`run ${GAME} --bot novice --seed 2 --record r.json --trace t.jsonl`);
  const trace = shop.read('t.jsonl').trim().split('\n').map(JSON.parse);
  const hitsTaken = trace.filter(({ event, kind }) => event === 'hit' && kind === 'knight').length;
  expect(hitsTaken).toBe(4 - run.actors[0].health);
  expect(new Set(trace.filter(({ event }) => event === 'enter').map(({ kind }) => kind))).toEqual(
    new Set(['knight', 'ogre', 'bat']),
  );
  expect(shop.json('replay r.json')).toMatchObject({
    ok: true,
    ticks: run.ticks,
    hash: run.hash,
    outcome: run.outcome,
    hitsTaken,
  });
  shop.edit('cave.ts', '35 * this.facing', '36 * this.facing');
  expect(shop.foekit('replay r.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('differs at tick 50: ogre 2 › x'),
  });
});

test('a run that is saved and resumed ends as one that was not', () => {
  const shop = caveShop();
  const flags = `${GAME} --bot hopper --set ogreHealth=30`;
  shop.json(`run ${flags} --seed 5 --seconds 3 --save s.json`);
  expect(shop.json(`run ${flags} --seconds 4 --resume s.json`)).toEqual({
    ...shop.json(`run ${flags} --seed 5 --seconds 7`),
    ticks: 350,
  });
  expect(shop.foekit(`run ${GAME} --resume s.json --set windUp=1`).stderr).toContain('windUp cannot change');
});

test('check reads the brain, and finds state that a snapshot misses', () => {
  const shop = caveShop();
  expect(shop.json(`check ${GAME} --runs 3`)).toMatchObject({ ok: true, kinds: ['bat'], findings: [] });
  expect(shop.json(`graph ${GAME}`).mermaid).toContain('telegraph dive');
  shop.edit('bat.ts', "telegraph: 'dive',", '');
  expect(JSON.parse(shop.foekit(`check ${GAME} --runs 0 --json`).stdout).findings).toMatchObject([
    { rule: 'no-telegraph' },
  ]);
  shop.edit('cave.ts', 'export class Cave {', 'let attacks = 0;\nexport class Cave {');
  shop.edit('cave.ts', 'this.knight = new', 'attacks = 0;\nthis.knight = new');
  shop.edit('cave.ts', 'Math.random() < 0.5', 'attacks++ % 1000 === 0');
  expect(shop.foekit(`check ${GAME} --runs 1`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /ogre \[outside-state\]\n.*At tick 50, ogre 2 › telegraph is "stomp", but was "charge"/,
    ),
  });
});

test('playtest gives one result on one thread, on two, and through Redis, and run plays any of its fights again', async () => {
  const shop = caveShop();
  const line = `playtest ${GAME} --bot masher,novice,hopper --fights 3 --seconds 30`;
  const result = shop.json(`${line} --workers 1 --report p.html`);
  expect(shop.json(`${line} --workers 2`)).toEqual(result);
  expect(shop.read('p.html')).toContain('Where the hero is hit');
  const [{ seed, ticks }] = result.bots[1].notable;
  expect(shop.json(`run ${GAME} --bot novice --seed ${seed} --seconds 30`).ticks).toBe(ticks);

  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  await background(redisServer(), ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], shop.folder).says(
    'Ready to accept',
  );
  const queue = `--redis redis://127.0.0.1:${port}`;
  shop.start(`worker ${GAME} --workers 1 ${queue}`);
  expect(JSON.parse((await shop.start(`${line} ${queue} --json`).ended).stdout)).toEqual(result);
});

test('tune finds a value at which playtest gives the same rate', () => {
  const shop = caveShop();
  const { verdict, values, probes } = shop.json(
    `tune ${GAME} --bot masher --vary knightHealth=1..16:1 --win 0.5 --fights 12 --seconds 40`,
  );
  const { firstSeed, fights, wins } = probes.at(-1);
  const again = `playtest ${GAME} --bot masher --set knightHealth=${values.knightHealth} --seed ${firstSeed} --fights ${fights} --seconds 40`;
  expect(verdict).toBe('found');
  expect(probes[0].wins).toBe(0);
  expect(shop.json(again).bots[0].wins).toEqual(wins);
});

test('dodge passes each attack, writes witnesses that replay, and fails a wind-up that is too short', () => {
  const shop = caveShop();
  const { attacks } = shop.json(`dodge ${GAME} --witnesses w --report d.html`);
  expect(attacks.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['bat dive', 'ogre charge', 'ogre stomp']);
  expect(shop.read('d.html')).toContain('tiles apart');
  const [witness] = readdirSync(join(shop.folder, 'w'));
  expect(shop.json(`replay w/${witness}`)).toMatchObject({ ok: true, hitsTaken: 0 });
  expect(shop.foekit(`dodge ${GAME} --set windUp=0.1 --attack stomp`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('ogre › stomp cannot be escaped at 2'),
  });
});

test.each(['run', 'check', 'playtest --fights 1 --bot idle'])('%s ends a step that never does', (command) => {
  const shop = caveShop();
  shop.edit('cave.ts', 'this.buttons = buttons;', 'while (this.knight.health < 4);\nthis.buttons = buttons;');
  const { status, stderr } = shop.foekit(`${command} ${GAME} --watchdog 1`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/tick \d+: a tick did not end within 1 s\. End its loop/);
});

test('replay ends a step that never does', () => {
  const shop = caveShop();
  shop.foekit(`run ${GAME} --seconds 1 --record r.json`);
  shop.edit('cave.ts', 'this.buttons = buttons;', 'while (buttons);');
  expect(shop.foekit('replay r.json --watchdog 1')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('tick 1: a tick did not end within 1 s'),
  });
});

test('an error in the game gives its file and line, and a level is refused', () => {
  const shop = caveShop();
  expect(shop.foekit(`run ${GAME} --level x.txt`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('loads its own levels'),
  });
  shop.edit('cave.ts', 'this.safeFor = 1;', "throw new Error('ouch');");
  expect(shop.foekit(`run ${GAME}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cave › tick \d+: step threw: ouch\n {2}at cave\.ts:\d+/),
  });
});

test("a scene's declared bot plays in run, playtest and tune", () => {
  const shop = labShop();
  shop.write(
    's.ts',
    lotteryScene().replace("name: 'lottery',", "name: 'lottery', bots: { walker: () => () => ({ right: true }) },"),
  );
  expect(shop.json('run s.ts --bot walker').hash).not.toBe(shop.json('run s.ts').hash);
  expect(shop.json('playtest s.ts --bot walker --fights 4').bots).toMatchObject([{ name: 'walker', fights: 4 }]);
  expect(shop.json('tune s.ts --bot walker --vary luck=0..1 --win 0.5 --fights 40').verdict).toBe('found');
});
