import type { Command } from 'commander';
import { counted } from '../../lab/internal.js';
import { reportError } from '../errors.js';
import { loadScene } from '../load-scene.js';
import { loadLevelFlag } from '../options.js';
import { print, redirectConsoleToStderr } from '../output.js';
import { type ThreadFlags, threadCommand } from '../playtest/flags.js';
import { onInterrupt, openThreads } from '../playtest/session.js';
import { ProgressBar } from '../progress-bar.js';
import { fingerprintOf } from '../runners/fingerprint.js';
import { serveQueue } from '../runners/queue.js';
import { connect } from '../runners/redis.js';

interface WorkerFlags extends ThreadFlags {
  readonly redis: string;
}

export function addWorker(program: Command): void {
  threadCommand(program, 'worker', 'play the fights that "playtest --redis" and "tune --redis" hand out')
    .requiredOption('--redis <url>', 'where the queue is')
    .action(work);
}

async function work(source: string, flags: WorkerFlags): Promise<void> {
  const bar = new ProgressBar();
  if (flags.seed !== undefined || flags.set || flags.spawn)
    bar.warn('--seed, --set and --spawn do nothing here, as each job brings its own.');
  if (flags.json) redirectConsoleToStderr();
  const loaded = { ...(await loadScene(source)), level: await loadLevelFlag(flags) };
  const fingerprint = await fingerprintOf(loaded);
  const redis = await connect(flags.redis, fingerprint);
  const runner = await openThreads(loaded, flags);
  const { scene, hash } = fingerprint;
  let fights = 0;
  let end: (failure?: Error) => void = () => {};
  const ended = new Promise<Error | undefined>((resolve) => {
    end = resolve;
  });
  const stop = serveQueue(redis, fingerprint, runner, {
    onFailure: end,
    warn: (text) => bar.warn(text),
    onPlayed(played) {
      fights += played;
      bar.say(`${counted(fights, 'fight')} played`);
    },
  });
  onInterrupt(() => end());
  process.stderr.write(
    `Taking fights of ${scene} from ${redis.address}, on ${counted(runner.threads, 'thread')}. Ctrl-C stops.\n`,
  );

  const failure = await ended;
  await stop();
  bar.clear();
  if (failure) process.exitCode = reportError(failure);
  print(flags.json ? JSON.stringify({ scene, hash, fights }) : `Played ${counted(fights, 'fight')}.`);
  // BullMQ would wait for a slow job, so the process exits at once. The job goes to another worker when its lock runs
  // out.
  process.stdout.write('', () => setImmediate(() => process.exit()));
}
