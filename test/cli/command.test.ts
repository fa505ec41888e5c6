import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { servePlayground } from '../../scripts/serve.mjs';
import { tempProject } from '../support/command.js';
import { sized } from '../support/size.ts';

let project;
beforeEach(() => {
  project = tempProject();
});
afterEach(() => rmSync(project.folder, { recursive: true }));

function expectFailure(line, status, message) {
  const result = project.foekit(line);
  expect({ status: result.status, stdout: result.stdout }).toEqual({ status, stdout: '' });
  expect(result.stderr).toMatch(message);
  expect(result.stderr).not.toMatch(/node:|dist[\\/]/);
}

describe('run', () => {
  test('plays to the end, or for a time, and the seed decides how', () => {
    const first = project.json('run duel');
    expect(first).toMatchObject({ outcome: 'lost', hash: project.json('run duel --seed 1').hash });
    expect(project.json('run duel --seed 2').hash).not.toBe(first.hash);
    expect(project.json('run duel --seconds 2')).toMatchObject({ outcome: 'timeout', ticks: 120 });
    expect(project.foekit('run duel --bot random --set huntress.health=1 --set hero.health=100000').stdout).toMatch(
      /outcome +won after/,
    );
  });

  test('a run that is saved and resumed ends as an unbroken one does', () => {
    const flags = '--bot random --seed 4 --set hero.health=99 --set huntress.health=99';
    project.json(`run duel ${flags} --seconds 7.3 --save s.json`);
    project.json(`run duel ${flags} --seconds 5 --resume s.json --save s.json`);
    expect(project.json('run duel --bot random --seconds 7.7 --resume s.json')).toEqual(
      project.json(`run duel ${flags} --seconds 20`),
    );
    expectFailure('run duel --resume s.json --seed 5', 2, 'saved with seed 4');
  });

  test('a trace is JSON Lines', () => {
    project.json('run duel --trace t.jsonl');
    const lines = project
      .read('t.jsonl')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual({ tick: 0, actor: 2, kind: 'huntress', event: 'enter', name: 'idle', x: 26, y: 16 });
    expect(new Set(lines.map(({ event }) => event))).toEqual(new Set(['spawn', 'enter', 'exit', 'hit', 'remove']));
    expect(lines.filter(({ event }) => event === 'hit').map(({ health }) => health)).toEqual([
      9, 8, 7, 6, 5, 4, 3, 2, 1, 0,
    ]);
  });

  test('a level gives the same fight however it was saved', () => {
    const text = '............\n.@.......X..\n############\n';
    const wide = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    const hashes = [text, `\ufeff${text}`, wide, Buffer.from(wide).swap16()].map((bytes) => {
      project.write('l.txt', bytes);
      return project.json('run duel --level l.txt --spawn X=huntress').hash;
    });
    expect(new Set(hashes).size).toBe(1);
    expectFailure('run duel --level l.txt', 2, 'l.txt, row 2, column 10: no tile or spawn "X"');
  });

  test.each([
    ['run dule', 'Did you mean "duel"?'],
    ['run gone.ts', 'gone.ts: there is no such file'],
    ['run duel --set huntress.helth=5', 'Did you mean "huntress.health"?'],
    ['run duel --set huntress.health', '"="'],
    ['run duel --seconds -1', '--seconds'],
    ['run duel --seed 1.5', 'a whole number'],
    ['run duel --bot genius', 'idle, random'],
    ['run duel --save no/such/s.json', 'no/such/s.json: there is no such file or folder'],
    ['run duel --save a --trace a', 'already uses that file'],
    ['fly', 'unknown command'],
  ])('%s is bad input, and writes nothing', (line, message) => {
    expectFailure(line, 2, message);
    expect(readdirSync(project.folder)).toEqual([]);
  });
});

describe('the other scenes', () => {
  test.each(['patrol', 'archer'])(
    '%s, saved at any tick and resumed in a new process, ends as an unbroken run does',
    (name) => {
      const flags = '--bot random --seed 2 --set hero.health=999';
      const { hash } = project.json(`run ${name} ${flags} --seconds 30`);
      for (const seconds of sized([0, 12.2], [0, 0.05, 3.35, 12.2, 23])) {
        project.json(`run ${name} ${flags} --seconds ${seconds} --save s.json`);
        expect(project.json(`run ${name} --bot random --seconds ${30 - seconds} --resume s.json`).hash).toBe(hash);
      }
    },
  );

  test('they take a text level, and a trace has the goals', () => {
    project.write('yard.txt', '@...P\n#######');
    expect(project.json('run patrol --level yard.txt').outcome).toBe('lost');
    project.write('field.txt', '@....A~\n:::\n**.');
    project.json('run archer --level field.txt --set timeOfDay=night --seconds 9 --trace t.jsonl --save s.json');
    expect(project.read('t.jsonl')).toContain('"kind":"archer","event":"start","name":"bow"');
    expect(project.json('run archer --level field.txt --resume s.json --seconds 0').ticks).toBe(540);
  });
});

describe('path', () => {
  test.each([
    ['l.txt', '@#.\n.#.\n..P'],
    ['l.map', 'type octile\r\nheight 3\r\nwidth 3\r\nmap\r\n.@.\r\n.T.\r\n.G.\r\n'],
  ])('finds a route in %s, or says why there is none', (file, text) => {
    project.write(file, text);
    expect(project.json(`path ${file} --from 0,0 --to 2,1`)).toMatchObject({
      found: true,
      length: 5,
      points: [
        [0, 0],
        [0, 1],
        [0, 2],
        [1, 2],
        [2, 2],
        [2, 1],
      ],
    });
    expect(project.json(`path ${file} --from 0,0 --to 1,0`)).toEqual({
      found: false,
      length: null,
      points: [],
      reason: 'the goal is in a wall',
    });
    expect(project.foekit(`path ${file} --from=-1,0 --to 0,0`).stdout).toContain('the start is outside the level');
    expectFailure(`path ${file} --from 0 --to 1,1`, 2, 'a column and a row');
  });
});

describe('replay', () => {
  test('agrees with its run, and fails once it is changed', () => {
    const { ticks, hash, outcome } = project.json('run duel --bot random --record r.json');
    expect(project.json('replay r.json')).toMatchObject({ ok: true, ticks, hash, outcome, hitsTaken: 10 });
    project.edit('r.json', '"set":{}', '"set":{"hero.jumpSpeed":10}');
    const changed = project.foekit('replay r.json');
    expect({ status: changed.status, stdout: changed.stdout }).toEqual({
      status: 1,
      stdout: expect.stringMatching(/differs at tick 60: hero 1/),
    });
  });

  test('a cut-off file, a save and other text each get their own message', () => {
    project.json('run duel --seconds 2 --record r.json --save s.json');
    expectFailure('replay s.json', 2, 's.json: this is a save');
    expectFailure('run duel --resume r.json', 2, /r.json: .*foekit-replay/);
    project.write('r.json', project.read('r.json').slice(0, 100));
    expectFailure('replay r.json', 2, 'r.json: it is cut off');
    project.write('r.json', 'hello');
    expectFailure('replay r.json', 2, 'valid JSON');
  });
});

describe("a user's own scene", () => {
  beforeEach(() => {
    project.foekit('init');
  });
  const lineOf = (text) =>
    project
      .read('my-boss.ts')
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1;

  test('runs with no configuration, and neither init nor run overwrites it', () => {
    project.edit('my-boss.ts', 'health: 12', 'health: 7');
    expectFailure('init', 2, 'already exists');
    expectFailure('run my-boss.ts --save my-boss.ts', 2, 'already uses that file');
    expect(project.json('run my-boss.ts').actors[1]).toMatchObject({ kind: 'warden', maxHealth: 7 });
    expect(readdirSync(project.folder)).toEqual(['my-boss.ts']);
  });

  test('may import its own files, and what it logs stays out of the JSON', () => {
    project.write(
      'health.ts',
      "import { sep } from 'node:path'; console.log('hello'); export const health: number = sep.length + 2;",
    );
    project.edit('my-boss.ts', 'health: 12', 'health');
    project.write('my-boss.ts', `import { health } from './health';\n${project.read('my-boss.ts')}`);
    expect(project.json('run my-boss.ts').actors[1].maxHealth).toBe(3);
  });

  test('its replay finds it again, and notices an edit', () => {
    mkdirSync(join(project.folder, 'runs'));
    const { hash } = project.json('run my-boss.ts --bot random --record runs/r.json');
    expect(project.json('replay runs/r.json')).toMatchObject({ ok: true, hash });
    project.write('my-boss.ts', project.read('my-boss.ts').replaceAll(/\bidle\b/g, 'rest'));
    const { status, stdout } = project.foekit('replay runs/r.json --json');
    expect({ status, divergence: JSON.parse(stdout).divergence }).toEqual({
      status: 1,
      divergence: { tick: 0, reason: expect.stringContaining('no state "idle"') },
    });
  });

  test('a hook that throws gives the enemy, the state and the line, and the recording is kept', () => {
    project.edit('my-boss.ts', 'update: faceHero', 'update: ({ body }) => body.nothing.here');
    expectFailure(
      'run my-boss.ts --record r.json',
      1,
      new RegExp(`warden › idle: update threw: .*\n  at my-boss.ts:${lineOf('nothing.here')}:`),
    );
    expect(existsSync(join(project.folder, 'r.json'))).toBe(true);
  });

  test.each([
    ['windUp: 0.6,', 'windUp: 0.6,,', () => `my-boss.ts:${lineOf('0.6,,')}:`],
    [
      "to: 'charge'",
      "to: 'chrage'",
      () => /warden › crouch: no state "chrage". Did you mean "charge"\?\n {2}at my-boss.ts:\d+/,
    ],
    ['export default scene', 'scene', () => 'its default export is not a scene'],
    ["'foekit/body'", "'foekit/bdy'", () => 'Did you mean "foekit/body"?'],
    [
      'import { hero }',
      'import { herro as hero }',
      () => /"foekit\/bestiary" does not provide an export named 'herro'/,
    ],
  ])('with %s as %s, it is bad input', (from, to, message) => {
    project.edit('my-boss.ts', from, to);
    expectFailure('run my-boss.ts', 2, message());
  });

  test('play serves the playground and the scene on loopback, and nothing else', async () => {
    project.write('secret.txt', 'secret');
    const server = await servePlayground(['my-boss.ts', '--set', 'warden.health=3'], { cwd: project.folder });
    try {
      const { hostname, port, search } = new URL(server.url);
      const status = (path, headers) =>
        new Promise((resolve) =>
          get({ hostname, port, path, headers }, (response) => resolve(response.resume().statusCode)),
        );
      expect({ hostname, search }).toEqual({ hostname: '127.0.0.1', search: '?scene=my-boss&warden.health=3' });
      for (const path of ['/', '/scene.js', '/lib/world.js']) expect(await status(path)).toBe(200);
      for (const path of ['/secret.txt', '/my-boss.ts', '/../cli/main.js', '/%2e%2e/%2e%2e/package.json', '//', '/%'])
        expect(await status(path)).toBe(404);
      expect(await status('/scene.js', { host: 'other.example' })).toBe(403);
      expectFailure(`play --no-open --port ${port}`, 2, 'in use');
    } finally {
      server.stop();
    }
  });
});
