// The watchdog must cover the user's code wherever a command calls it, and not only in ticks.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { COMMAND } from '../../scripts/tools.mjs';
import { background, labProject } from '../support/lab-commands.js';
import { sized } from '../support/size.js';

/** This blocks the thread as an endless loop does, but leaves the cores to other tests. */
const HANG = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);';
const pause = (ms) => HANG.replace('0, 0)', `0, 0, ${ms})`);
const NEVER = 'await new Promise(() => {});';

const sceneWith = ({ top = '', level = '', enter = '', step = '', bot = '' }) => `import { brainsFor } from 'foekit';
import { parseLevel } from 'foekit/level';
import { creature, scene } from 'foekit/world';
${top}
const size = { width: 1, height: 1, health: 1 };
const brain = brainsFor()({ name: 'm' }).machine({ initial: 'a', states: { a: { enter() { ${enter} } } } });
export default scene({
  name: 'stuck', hero: creature({ name: 'hero', ...size }), cast: { O: creature({ brain, ...size }) },
  level() { ${level} return parseLevel('....\\n@..O\\n####'); },
  step({ world }) { ${step} },
  bots: { mine: () => async () => { ${bot} return {}; } },
});
`;

const STARTING = ['run s.ts', 'check s.ts', 'dodge s.ts', 'play s.ts --no-open --port 0'];
const ON_THREADS = ['playtest s.ts --workers 1', 'tune s.ts --vary hero.health=1..2 --bot idle --win 0.5 --workers 1'];

async function expectAllToFail(project, lines, stderr) {
  const results = await Promise.all(lines.map((line) => project.start(`${line} --watchdog 1`).ended));
  for (const [i, result] of results.entries())
    expect(result, lines[i]).toMatchObject({ status: 1, stderr: expect.stringMatching(stderr) });
}

function projectWith(parts) {
  const project = labProject();
  project.write('s.ts', sceneWith({}));
  expect(project.foekit('run s.ts --seconds 1 --record r.json --save save.json').stderr).toBe('');
  project.write('s.ts', sceneWith(parts));
  return project;
}

test('every command ends a file that never finishes loading', async () => {
  const others = ['replay r.json', 'graph s.ts', 'tunables s.ts', 'worker s.ts --redis unused'];
  const message = /^error: s\.ts: it did not load within 5 s\..*\n {2}at s\.ts:4:\d+\n$/;
  await expectAllToFail(
    projectWith({ top: HANG }),
    sized(['run s.ts', ON_THREADS[0]], [...STARTING, ...ON_THREADS, ...others]),
    message,
  );
});

test('a level function that never returns is named by its line', async () => {
  const project = projectWith({ level: HANG });
  const beforeFights = [...STARTING, 'playtest s.ts --spawn O=m'];
  await expectAllToFail(project, sized(['run s.ts'], beforeFights), /^error: .* within 5 s\..*\n {2}at s\.ts:9:\d+\n$/);
});

test('a hook that loops while the scene starts is named by its line', async () => {
  await expectAllToFail(projectWith({ enter: 'for (;;);' }), ['run s.ts'], /within 5 s\..*\n {2}at s\.ts:6:\d+\n$/);
});

test("a scene's replay is watched", async () => {
  const lines = ['replay r.json', 'play --replay r.json --no-open --port 0'];
  const project = projectWith({ step: `if (world.tick === 9) ${HANG}` });
  await expectAllToFail(project, lines, /tick 8: a tick did not end within 1 s\..*\n {2}at s\.ts:10:/);
});

test('a promise that never settles is an error, whether or not a timer keeps the process alive', async () => {
  await expectAllToFail(projectWith({ top: NEVER }), ['tunables s.ts'], /^error: s\.ts: .* never settles/);
  const run = ['run s.ts --bot mine'];
  await expectAllToFail(projectWith({ bot: NEVER }), run, /^error: seed 1, tick 0: .* never settles/);
  const withTimer = projectWith({ top: 'setInterval(() => {}, 1000);', bot: NEVER });
  await expectAllToFail(withTimer, run, /^error: seed 1, tick 0: a promise did not settle within 1 s/);
});

test('a file may take longer to load than a tick may take', () => {
  const project = projectWith({ top: pause(700) });
  expect(project.foekit('tunables s.ts --watchdog 0.1')).toMatchObject({ status: 0, stderr: '' });
});

test('the time for loading grows with --watchdog', async () => {
  const { stderr } = await projectWith({ top: HANG }).start('tunables s.ts --watchdog 1.2').ended;
  expect(stderr).toContain('it did not load within 6 s');
});

test('a level may take longer to build than a tick may take', async () => {
  const project = projectWith({ level: pause(1200) });
  expect(project.foekit('graph s.ts --watchdog 0.5')).toMatchObject({ status: 0, stderr: '' });
  expect(project.foekit('run s.ts --seconds 0.1 --watchdog 0.5').stderr).not.toContain('did not return');
  await project.start('play s.ts --no-open --port 0 --watchdog 0.5').says('Press Ctrl-C');
});

test("slow work that is not the user's code is left to finish, and exit listeners run after a stall", async () => {
  const project = projectWith({ top: "process.on('exit', () => console.error('cleaned up'));", step: HANG });
  // This module stands in for slow work of foekit's own, as it is not part of the user's bundle.
  project.write('slow.cjs', `process.once('beforeExit', () => { ${pause(6000)} });`);
  const args = ['--require', './slow.cjs', COMMAND, 'tunables', 'duel', '--watchdog', '0.1'];
  expect(await background(process.execPath, args, project.folder).ended).toMatchObject({ status: 0, stderr: '' });
  await expectAllToFail(project, ['run s.ts'], /did not end within 1 s.*\n.*\ncleaned up\n$/);
});

test.each(['run s.ts', 'playtest s.ts --workers 1 --fights 1 --bot idle'])(
  '"%s" may pause under a debugger',
  async (line) => {
    const project = projectWith({ step: `if (world.tick === 2) ${pause(1000)}` });
    const args = ['--inspect=127.0.0.1:0', COMMAND, ...`${line} --seconds 1 --watchdog 0.1`.split(' ')];
    const { status, stderr } = await background(process.execPath, args, project.folder).ended;
    expect(status, stderr).toBe(0);
  },
);

test.runIf(sized(false, process.platform !== 'win32'))('a command may be suspended while its file loads', async () => {
  const wait = 'await new Promise((resolve) => setTimeout(resolve, 1000));';
  const project = projectWith({ top: `console.error('loading'); ${wait} ${wait}` });
  const command = project.start('tunables s.ts --watchdog 1');
  await command.says('loading');
  command.kill('SIGSTOP');
  await sleep(31_000);
  command.kill('SIGCONT');
  expect(await command.ended).toMatchObject({ status: 0, stderr: 'loading\n' });
});

test('a timer that is left running keeps no command alive, but "play" goes on serving', async () => {
  const project = projectWith({ top: 'setInterval(() => {}, 1000);' });
  const play = project.start('play s.ts --no-open --port 0 --watchdog 1');
  await play.says('Press Ctrl-C');
  const stderr = expect.stringMatching(/note: a timer or a connection was still open 5 s after/);
  const lines = ['tunables s.ts', 'play s.ts --bot nobody --no-open'];
  const results = await Promise.all(lines.map((line) => project.start(`${line} --watchdog 1`).ended));
  expect(results).toMatchObject([
    { status: 0, stderr },
    { status: 2, stderr },
  ]);
  play.kill('SIGKILL');
  expect(await play.ended).toMatchObject({ status: null, stderr: '' });
});
