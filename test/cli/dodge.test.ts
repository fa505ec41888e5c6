import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempProject } from '../support/command.ts';

test('dodge exits 1 for the silk, says how to mend it, and exits 0 once it is mended', () => {
  const { foekit } = tempProject();
  const unfair = foekit('dodge duel --distances 2 --isolated');
  expect({ status: unfair.status, stdout: unfair.stdout }).toEqual({
    status: 1,
    stdout: expect.stringContaining('huntress › silk cannot be escaped at 2.'),
  });
  expect(foekit('dodge duel --distances 2 --isolated --set huntress.silkWindUp=0.4')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\npassed: every single attack.*Not covered: the real fight[^\n]*\n$/),
  });
});

test('a failure of the real fight has a replay, and is the same on one thread as on two', () => {
  const { foekit, json, edit, read } = tempProject();
  foekit('init');
  const curse = '({ body, random }) => random.chance(0.01) && (body.hero.health -= 1)';
  edit('my-boss.ts', 'update: faceHero,', `update: faceHero, exit: ${curse},`);
  const line = 'dodge my-boss.ts --distances 4 --budget 4000 --witnesses w';
  const resultWith = (flags) => JSON.parse(foekit(`${line} ${flags} --json`).stdout);
  const result = resultWith('--workers 2 --report d.html');
  expect(resultWith('--workers 1')).toEqual(result);
  const [failure] = result.realFight.failures;
  expect(result.ok).toBe(false);
  expect(failure.message).toMatch(/loses health without a hit.*a chance of 1% came true/);
  expect(json(`replay ${failure.witness}`).ok).toBe(true);
  expect(read('d.html')).toContain(failure.witness);
});

test.each([1, 2])('a run on %i threads that --time-limit ends does not pass, and says so', (workers) => {
  const { foekit } = tempProject();
  expect(foekit(`dodge patrol --time-limit 0.1 --workers ${workers}`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\nunfinished: .*Not covered: all that was left[^\n]*\n$/),
  });
});

test('the whole lab works on the scene from init', () => {
  const { foekit, json, read, edit, folder } = tempProject();
  foekit('init');
  edit('my-boss.ts', /'bolt',\n {6}attack: 'bolt'/.exec(read('my-boss.ts'))[0], `'../<b>',\n attack: '../<b>'`);
  expect(json('check my-boss.ts --runs 3').ok).toBe(true);
  expect(json('playtest my-boss.ts --bot expert --fights 2 --workers 1').bots[0].wins).toBe(2);
  expect(json('run my-boss.ts --bot average --seconds 5').ticks).toBe(300);
  expect(json('tune my-boss.ts --bot masher --win 0.5 --vary warden.health=5..200 --fights 20').verdict).toBe('found');

  const { ok, attacks } = json('dodge my-boss.ts --distances 4 --witnesses out/escapes --report dodge.html');
  expect(ok).toBe(true);
  const files = attacks.flatMap(({ cases }) => cases.map(({ witness }) => witness));
  expect(readdirSync(join(folder, 'out/escapes'))).toHaveLength(6);
  for (const file of files) expect(json(`replay ${file}`)).toMatchObject({ ok: true, hitsTaken: 0 });
  expect(read('dodge.html')).toContain('warden-charge-4-open.replay.json');
  expect(read('dodge.html')).not.toContain('../<b>');
});

test.each([
  ['--reaction soon', 'Give a number'],
  ['--reaction 99', 'dodge › reaction: expected a number from 0 to 20'],
  ['--distances 2,,4', 'Give numbers with commas between'],
  ['--min-window 5', 'dodge › minWindow: expected a number from 0 to 1'],
  ['--without fly', 'no control "fly"'],
  ['--witnesses notes.txt', 'a file has that name already'],
  ['--report notes.txt', 'notes.txt'],
])('dodge %s is bad input', (flags, message) => {
  const { foekit, read, write } = tempProject();
  write('notes.txt', 'keep');
  const { status, stderr } = foekit(`dodge duel ${flags}`);
  expect(status).toBe(2);
  expect(stderr).toEqual(expect.stringContaining(message));
  expect(read('notes.txt')).toBe('keep');
});

test.each(['check', 'dodge', 'run'])('%s names the seed and the line of a hook that never ends', (command) => {
  const { foekit, edit, read } = tempProject();
  foekit('init');
  edit('my-boss.ts', 'update: faceHero,', 'update: () => { for (;;); },');
  const line =
    read('my-boss.ts')
      .split('\n')
      .findIndex((text) => text.includes('for (;;)')) + 1;
  // `dodge` plays with seeds of its own, and its first is 1.
  const seed = command === 'dodge' ? 1 : 7;
  const { status, stderr } = foekit(`${command} my-boss.ts --seed 7 --watchdog 1`);
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(
      `seed ${seed}, tick 0: a tick did not end within 1 s.*\n  at my-boss.ts:${line}:\\d+\n$`,
    ),
  });
});
