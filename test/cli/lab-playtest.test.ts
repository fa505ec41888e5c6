import { spawnSync } from 'node:child_process';
import { playtest } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { labProject, lotteryScene } from '../support/lab-commands.js';

function withLottery(step) {
  const project = labProject();
  project.write('s.ts', lotteryScene(step));
  return project;
}

test('any number of threads gives the result of none', async () => {
  const project = labProject();
  const local = await playtest(duel, { bots: ['idle', 'random'], fights: 6, vary: { 'huntress.health': [2, 3] } });
  for (const workers of [1, 3]) {
    const line = `playtest duel --bot idle,random --fights 6 --vary huntress.health=2..3 --workers ${workers} --json`;
    expect(project.foekit(line).stdout).toBe(`${JSON.stringify(local)}\n`);
  }
});

test('the scene from init gets tables, and a command that plays a notable fight again', () => {
  const project = labProject();
  project.foekit('init');
  project.write('l.txt', `${'.\n'.repeat(8)}..@.......X...\n##############`);
  const flags = '--set warden.health=2 --level l.txt --spawn X=warden';
  const { status, stdout, stderr } = project.foekit(`playtest my-boss.ts --bot idle --bot random --fights 8 ${flags}`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^idle +0% +░+ +0–32% +0 +8 +0 +[\d.]+ s +10\.0$/m);
  expect(stdout).toMatch(/^warden › idle › after +\d+ +crouch \d+% \(50%\) +cast \d+% \(50%\)$/m);
  const [, seed, seconds] = /^random +(\d+) \((\d+) s\)/m.exec(stdout);
  const again = project.json(/again: foekit (.*)/.exec(stdout)[1]);
  expect(again.seed).toEqual(Number(seed));
  expect(again.outcome).toBe('won');
  expect(Math.round(again.ticks / 60)).toEqual(Number(seconds));
});

test('--expect-win holds for every point, and what a scene logs stays out of the JSON', () => {
  const project = withLottery('if (world.tick === 1 && world.seed === 1) console.log("hello");');
  const passed = project.foekit('playtest s.ts --bot idle --expect-win 0.3..0.7 --json');
  expect({ status: passed.status, stderr: passed.stderr, ok: JSON.parse(passed.stdout).expectation.ok }).toEqual({
    status: 0,
    stderr: 'hello\n',
    ok: true,
  });
  const missed = project.foekit('playtest s.ts --bot idle --expect-win 0.3..0.7 --vary luck=0.5,1');
  expect(missed.status).toBe(1);
  expect(missed.stdout.match(/missed.*/g)).toEqual([
    'missed: idle, luck=1: a win rate of 1 is above the expected 0.3..0.7',
  ]);
});

test.each([
  ['throws', 'throw new Error("boom");', /seed 17, idle bot, tick 3: lottery: step threw: boom\n {2}at s\.ts:9:/],
  [
    'loops for ever',
    'for (;;);',
    /seed 17, idle bot, tick 2: a tick did not end within 1 s.*\n {2}to see it: foekit run s\.ts --bot idle --seed 17/,
  ],
  ['ends its thread', 'process.exit(3);', /seed 17, idle bot, tick 2: it ended its thread/],
])('a fight that %s is named, and the others are kept', (_, fault, message) => {
  const project = withLottery(`if (world.seed === 17 && world.tick === 3) ${fault}`);
  const { status, stdout, stderr } = project.foekit(
    'playtest s.ts --bot idle --fights 40 --workers 1 --watchdog 1 --json',
  );
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    complete: true,
    bots: [{ fights: 39, failed: 1, hitsBy: { frost: 39 } }],
  });
});

test('the watchdog times a tick, not a fight', () => {
  const project = withLottery('Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);');
  expect(project.json('playtest s.ts --bot idle --fights 1 --workers 1 --watchdog 1').bots[0].fights).toBe(1);
});

test('a scene that always hangs is given up', () => {
  const { status, stderr } = withLottery('for (;;);').foekit('playtest s.ts --bot idle --workers 2 --watchdog 0.1');
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringContaining('10 fights in a row had to be given up'),
  });
});

test('a long run says so, and Ctrl-C prints what is finished', async () => {
  const project = withLottery('if (world.seed === 200) console.log("far enough");');
  const run = project.start('playtest s.ts --bot idle --fights 1000000000 --workers 1 --json');
  await run.says('far enough');
  await run.says('warning: this will take about');
  run.kill('SIGINT');
  const { status, stdout } = await run.ended;
  const { complete, bots } = JSON.parse(stdout);
  expect({ status, complete }).toEqual({ status: 130, complete: false });
  expect(bots[0].fights).toBeGreaterThan(0);
});

test('tune exits 0 with a value, and 1 when the range cannot reach the rate', () => {
  const project = withLottery();
  const { values, interval } = project.json('tune s.ts --vary luck=0..1 --bot idle --win 0.8');
  expect(Math.abs(values.luck - 0.8)).toBeLessThan(0.1);
  expect(interval[0]).toBeLessThan(0.8);
  const { status, stdout } = project.foekit('tune s.ts --vary luck=0..0.4 --bot idle --win 0.8');
  expect({ status, stdout }).toEqual({
    status: 1,
    stdout: expect.stringContaining('0..0.4 cannot reach 80%. The nearest is luck=0.4'),
  });
});

test.each([
  ['playtest duel --bot randon', 'Did you mean "random"?'],
  ['playtest duel --expect-win 40..60', 'two rates from 0 to 1'],
  ['playtest duel --vary huntress.health=1..', 'name=LO..HI'],
  ['playtest duel --vary huntress.health=1..1000000000:1', 'over the limit of 10000 values'],
  ['playtest duel --set huntress.width=100 --workers 1', 'would be inside a wall'],
  ['tune duel --vary huntress.health=1..9 --win 0.5', '--bot'],
  ['tune duel --vary huntress.health=1,9 --win 0.5 --bot idle', 'tune needs a range'],
])('%s is refused', (line, message) => {
  expect(labProject().foekit(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

// Node aborts when a thread is ended in the middle of that, and a playtest may end its threads at any time.
test('no thread requires an ES module', () => {
  const project = withLottery();
  const command = [inRoot('dist/cli/main.js'), ...'playtest s.ts --bot idle --fights 2 --workers 1'.split(' ')];
  const { status, stderr } = spawnSync(process.execPath, ['--trace-require-module=all', ...command], {
    cwd: project.folder,
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
