// Every file that the command writes is whole, or else the old file stays and the command fails clearly.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { duel } from 'foekit/scenes';
import { playReplay, record, scene } from 'foekit/world';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../../scripts/tools.mjs';
import { ReplayStream } from '../../src/world/internal.js';
import { tempProject } from '../support/command.js';
import { sized } from '../support/size.js';
import { dummy } from '../support/worlds.js';

const isLinux = process.platform === 'linux';
const filesIn = ({ folder }) => readdirSync(folder).sort();
const inShell = ({ folder }, script) =>
  spawnSync('bash', ['-c', `foekit() { "$0" "$COMMAND" "$@"; }; ${script}`, process.execPath], {
    cwd: folder,
    env: { ...process.env, COMMAND },
    encoding: 'utf8',
  });

/** A scene whose enemy changes state on every tick, and runs `code` as it does. */
function projectWith(code) {
  const project = tempProject();
  project.write(
    's.ts',
    `import { brainsFor } from 'foekit';
import { creature, scene } from 'foekit/world';
const size = { width: 1, height: 1, health: 1 };
const enter = ({ body: { world } }) => { ${code} };
const brain = brainsFor()({ name: 'm' }).machine({ initial: 'a', states: { a: { enter, after: { seconds: 0.01, to: 'a' } } } });
export default scene({ name: 'g', hero: creature({ name: 'hero', ...size }), cast: { O: creature({ brain, ...size }) }, level: '.\\n@..O\\n####' });`,
  );
  return project;
}

// A limit on the size of files gives the same short write as a disk that is nearly full.
describe.runIf(isLinux)('on a full disk', () => {
  test.each([
    ['old.json', 'run horde --set count=50 --seconds 0.1 --save old.json'],
    ['old.json', 'run duel --seconds 5 --record old.json'],
    ['old.json', 'run horde --set count=50 --seconds 1 --trace old.json'],
    ['old.html', 'playtest duel --fights 1 --bot idle --seconds 1 --report old.html'],
    ['old.svg', 'dungeon --out old.svg'],
  ])('%s stays as it was: %s', (file, line) => {
    const project = tempProject();
    project.write(file, 'old');
    const { status, stderr } = inShell(project, `ulimit -f 2; foekit ${line}`);
    expect([status, stderr]).toEqual([2, `error: ${file}: it would be larger than the system allows.\n`]);
    expect([filesIn(project), project.read(file)]).toEqual([[file], 'old']);
  });

  test('a trace that does not fit stops the run, and the replay until then is kept', () => {
    const project = projectWith('');
    const { status, stderr } = inShell(project, 'ulimit -f 200; foekit run s.ts --trace t --record r');
    expect([status, stderr]).toEqual([2, 'error: t: it would be larger than the system allows.\n']);
    expect(filesIn(project)).toEqual(['r', 's.ts']);
    expect(project.json('replay r').ticks).toBeGreaterThan(300);
  });
});

test
  .runIf(isLinux)
  .each([
    'run duel --save /proc/s.json',
    'run duel --trace /proc/t.jsonl',
    'dodge duel --witnesses /proc',
    'playtest duel --report /proc/r.html',
    'init /proc/boss.ts',
    'run duel --record no/such/r.json',
  ])('a folder that cannot be written to gets one line before any work: %s', (line) => {
  const { status, stdout, stderr } = tempProject().foekit(line);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^error: (\/proc|no\/such)\S*: [^\n]+\n$/)]);
});

test.runIf(isLinux)('a file keeps its permissions and its links, and a pipe gets the whole text', () => {
  const project = tempProject();
  const path = (name) => join(project.folder, name);
  project.write('real.json', 'old');
  chmodSync(path('real.json'), 0o600);
  symlinkSync('real.json', path('link.json'));
  symlinkSync('later.json', path('dangling.json'));
  const { stdout } = inShell(
    project,
    'foekit run duel --save link.json --record dangling.json --trace /dev/stdout | cat',
  );
  expect(['link.json', 'dangling.json'].map((name) => lstatSync(path(name)).isSymbolicLink())).toEqual([true, true]);
  expect(statSync(path('real.json')).mode & 0o777).toBe(0o600);
  expect(['real.json', 'later.json'].map((name) => JSON.parse(project.read(name)).format)).toEqual([
    'foekit-save',
    'foekit-replay',
  ]);
  project.foekit('run duel --trace t');
  expect(stdout.startsWith(project.read('t'))).toBe(true);
});

test.runIf(isLinux)('the summary follows a trace in the file that standard output has been sent to', () => {
  const project = tempProject();
  inShell(project, 'foekit run duel --seconds 2 --trace /dev/stdout > out');
  const { stdout } = project.foekit('run duel --seconds 2 --trace t');
  expect(project.read('out')).toBe(project.read('t') + stdout);
});

describe('the trace and the replay so far are kept, and the old save stays', () => {
  const LINE = 'run s.ts --seconds 86400 --trace t --record r --save v';
  function expectKept(project, ticks) {
    expect([filesIn(project), project.read('v')]).toEqual([['r', 's.ts', 't', 'v'], 'old']);
    expect(JSON.parse(project.read('t').trimEnd().split('\n').at(-1)).tick).toBeGreaterThanOrEqual(ticks);
    expect(JSON.parse(project.read('r')).checkpoints.at(-1).tick).toBe(ticks);
  }

  test.runIf(isLinux).each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ])('on %s', async (signal, expected) => {
    const project = projectWith("if (world.tick === 4000) console.log('now');");
    project.write('v', 'old');
    const child = spawn(process.execPath, [COMMAND, ...LINE.split(' ')], { cwd: project.folder });
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    child.stdout.once('data', () => child.kill(signal));
    expect(await once(child, 'close')).toEqual([expected, null]);
    const ticks = Number(
      /^note: The run was stopped at tick (\d+)\. .* is in t and r\. Nothing was saved to v\.\n$/.exec(stderr)[1],
    );
    expectKept(project, ticks);
    expect(JSON.parse(project.foekit('replay r --json').stdout.replace('now\n', ''))).toMatchObject({
      ok: true,
      ticks,
    });
  });

  test.each([
    ['an endless loop', 'for (;;);', 1],
    ['a call of process.exit', 'process.exit(7);', 7],
  ])('after %s', (_, code, expected) => {
    const project = projectWith(`if (world.tick === 3700) { ${code} }`);
    project.write('v', 'old');
    expect(project.foekit(`${LINE} --watchdog 2`).status).toBe(expected);
    expectKept(project, 3699);
  });
});

describe.runIf(isLinux)('Ctrl-C ends the command, and leaves no temporary file', () => {
  const start = (project, line) =>
    spawn(process.execPath, [COMMAND, ...line.split(' ')], {
      cwd: project.folder,
      env: { ...process.env, TMPDIR: project.folder },
    });
  const temporaryFilesIn = (project) => filesIn(project).filter((name) => name.endsWith('.tmp'));

  test('while the fight is starting', async () => {
    const project = projectWith("console.log('now'); for (;;);");
    const child = start(project, 'run s.ts --trace t --record r');
    child.stdout.once('data', () => child.kill('SIGINT'));
    expect([await once(child, 'close'), temporaryFilesIn(project)]).toEqual([[null, 'SIGINT'], []]);
  });

  test('while it waits for the reader of a pipe', async () => {
    const project = tempProject();
    inShell(project, 'mkfifo pipe');
    const child = start(project, 'run duel --seconds 1 --trace pipe --record r');
    onTestFinished(() => child.kill('SIGKILL'));
    // The replay is put in place just before the trace is written.
    while (!filesIn(project).includes('r')) await setTimeout(20);
    child.kill('SIGINT');
    expect([await once(child, 'close'), temporaryFilesIn(project)]).toEqual([[null, 'SIGINT'], []]);
  });
});

describe('a streamed replay', () => {
  function streamOf(world) {
    const pieces = [];
    return { pieces, stream: new ReplayStream(world, undefined, (text) => pieces.push(text)) };
  }

  test.each([0, 1, 60, 3599, 3600, 3601, 7300])(
    'of %i ticks has the checkpoints of a whole one, and plays',
    async (ticks) => {
      const [streamed, whole] = [
        await duel.start({ set: { 'hero.health': 1e4 } }),
        await duel.start({ set: { 'hero.health': 1e4 } }),
      ];
      const [{ pieces, stream }, recorder] = [streamOf(streamed), record(whole)];
      for (let tick = 1; tick <= ticks; tick++) {
        for (const each of [stream, recorder]) each.step({ left: tick % 50 < 20 });
        if (tick % 3600 === 0) for (const { hero } of [streamed, whole]) hero.health -= 1;
      }
      expect(pieces.length).toBe(1 + Math.floor(ticks / 3600));
      stream.end();
      expect(JSON.parse(pieces.join('')).checkpoints).toEqual(recorder.replay().checkpoints);
      expect(await playReplay(duel, pieces.join(''))).toMatchObject({ ok: true, ticks, hash: whole.hash() });
    },
  );

  test.runIf(sized(false, true))('that reaches the size limit ends where it still opens', async () => {
    const fight = scene({
      name: 'big',
      hero: duel.kinds[0],
      cast: { d: dummy() },
      level: '.\n.\n@....d\n######',
      memory: { log: 'x'.repeat(40_000) },
    });
    const world = await fight.start();
    const { pieces, stream } = streamOf(world);
    const play = () => {
      for (;;) {
        world.hero.health = 1 + (world.tick % 2);
        stream.step();
      }
    };
    expect(play).toThrow(
      'it cannot hold any more, so it ends at tick 3599. With more, it is over the limit of 256 MB.',
    );
    stream.end();
    expect(await playReplay(fight, pieces.join(''))).toMatchObject({ ok: true, ticks: 3599 });
  });
});
