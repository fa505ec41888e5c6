import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import { COMMAND } from '../../scripts/tools.mjs';
import { tempProject } from './command.js';

/** Starts a program, which is killed when the test ends. */
export function background(program, args, cwd) {
  const child = spawn(program, args, { cwd });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (output[stream] += text));
  // esbuild's own process shares the command's standard error. It can outlive a command that is killed, and would then keep
  // that pipe open for good.
  child.on('exit', (_, signal) => {
    if (signal === 'SIGKILL') setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], 1000).unref();
  });
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  const says = (text) =>
    vi.waitFor(
      () => {
        if (!(output.stdout + output.stderr).includes(text)) throw new Error(`no "${text}" in: ${output.stderr}`);
      },
      { timeout: 60_000, interval: 10 },
    );
  return { ended, says, kill: (signal) => child.kill(signal) };
}

/** A temporary project for one test, whose commands can also run in the background. */
export function labProject() {
  const project = tempProject();
  onTestFinished(() => rmSync(project.folder, { recursive: true }));
  const start = (line) => background(process.execPath, [COMMAND, ...line.split(' ')], project.folder);
  return { ...project, start };
}

/** A scene of short fights, won at the rate `luck`. `step` goes on line 9, and has `world`. */
export const lotteryScene = (step = '') => `import { hero } from 'foekit/bestiary';
import { creature, scene } from 'foekit/world';

export default scene({
  name: 'lottery', hero, cast: { D: creature({ name: 'dummy', width: 1, height: 1, health: 1 }) },
  level: '......\\n......\\n.@..D.\\n######', tuning: { luck: 0.5 },
  step({ world, random }) {
    world.hero.hurt({ attack: 'frost', damage: random.next() });
    ${step}
  },
  outcome: ({ world, random, tuning }) => (world.tick < 5 ? undefined : random.chance(tuning.luck) ? 'won' : 'lost'),
});
`;
