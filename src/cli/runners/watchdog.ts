// Ends a command whose main thread is stuck in the user's code, or is waiting for a promise that never settles.
//
// The watchdog runs for the whole of a command. During a fight, each tick is a heartbeat. At all other times each turn of
// the event loop is a heartbeat, and a stall counts only if the user's code is on the stack, because foekit's own work
// on a large file may rightly take long. The limit is longer then, too.
//
// A stall ends the process with `process.exit`, so a command can clean up in a listener for the process's `exit` event.
import { closeSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { foekitError } from '../../core/index.js';
import type { Heartbeat } from '../../game/internal.js';
import { BUNDLE_FOLDER_PREFIX, EXIT, findUserCodeLocation } from '../errors.js';
import { printNotes } from '../output.js';
import {
  createHeartbeatCounters,
  isOpenToDebugger,
  POLL_MS,
  SLOT,
  STALL_HANDLER,
  setLimit,
  stallMessage,
} from './heartbeat.js';

/** The limit outside a fight. Loading a file or building a large level is often much slower than a tick. */
export function setUpSeconds(tickSeconds: number): number {
  return 5 * Math.max(tickSeconds, 1);
}

/** The limit for the whole of loading, which may also wait for a large package or a download. */
export function loadSeconds(tickSeconds: number): number {
  return Math.max(2 * setUpSeconds(tickSeconds), 30);
}

const PROMISE_ADVICE = 'Look for an "await" of something that never comes.';

const counters = createHeartbeatCounters();
/** The user's file, while it is being loaded. */
let loadingFile: string | undefined;
let isInFight = false;
/** The command's `--watchdog`. It is undefined on a thread that is not watched from here. */
let tickSeconds: number | undefined;

/** Starts to watch the main thread, for as long as the process lives. Any later call does nothing. */
export function startWatchdog(seconds: number): void {
  if (tickSeconds !== undefined) return;
  tickSeconds = seconds;
  setLimit(counters, setUpSeconds(seconds));
  if (!process.features.inspector) return;
  Object.assign(globalThis, { [STALL_HANDLER]: onStall });
  new Worker(new URL('./watchdog-thread.js', import.meta.url), { workerData: { counters } }).unref();
  setInterval(() => {
    if (!isInFight) counters[SLOT.beats]++;
  }, POLL_MS / 2).unref();
}

/**
 * Runs `work`, which plays fights on this thread and calls `heartbeat` for each tick. If a tick takes `seconds`, the
 * process prints the seed, the tick and the place in the user's code, and exits.
 */
export async function withWatchdog<T>(seconds: number, work: (heartbeat: Heartbeat) => T | Promise<T>): Promise<T> {
  startWatchdog(seconds);
  try {
    return await work((seed, tick) => {
      isInFight = true;
      setLimit(counters, seconds);
      counters[SLOT.seed] = seed;
      counters[SLOT.tick] = tick;
    });
  } finally {
    isInFight = false;
    setLimit(counters, setUpSeconds(tickSeconds ?? seconds));
  }
}

/** Runs `load`, which imports the user's file, and ends the process if the file waits for too long. */
export async function whileLoading<T>(file: string, load: () => Promise<T>): Promise<T> {
  if (tickSeconds === undefined) return load();
  const seconds = loadSeconds(tickSeconds);
  const problem = `it did not load within ${seconds} s. ${PROMISE_ADVICE} If it is only slow, raise --watchdog.`;
  // The seconds are counted one by one, so that the time for which the process is suspended counts as one at most.
  let waited = 0;
  const timer = setInterval(() => {
    if (++waited >= seconds && !isOpenToDebugger()) exitWith(`${file}: ${problem}`);
  }, 1000).unref();
  loadingFile = file;
  try {
    return await load();
  } finally {
    clearInterval(timer);
    loadingFile = undefined;
    counters[SLOT.beats]++;
  }
}

/**
 * Waits for a command. If Node runs out of work first, then nothing is left that could settle the promise that the
 * command is waiting for, so this fails. Node itself would exit without a word.
 */
export function failIfNeverSettled<T>(command: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    command.then(resolve, reject);
    process.once('beforeExit', () =>
      reject(
        foekitError(
          'hook',
          currentPlace() ?? 'your code',
          `it waits for a promise that never settles. ${PROMISE_ADVICE}`,
        ),
      ),
    );
  });
}

/**
 * Call this when a command has done its work. A timer or a connection that the user's code has left open would keep the
 * process alive for ever, so this ends it. It waits first, because that code may only be writing a file.
 */
export function exitIfKeptAlive(): void {
  if (tickSeconds === undefined) return;
  const seconds = setUpSeconds(tickSeconds);
  let waited = 0;
  setInterval(() => {
    const isStillPrinting = process.stdout.writableLength + process.stderr.writableLength > 0;
    if (isStillPrinting || ++waited < seconds || isOpenToDebugger()) return;
    printNotes([
      `a timer or a connection was still open ${seconds} s after the command ended. Look for one in your code.`,
    ]);
    process.exit();
  }, 1000).unref();
}

function currentPlace(): string | undefined {
  return isInFight ? `seed ${counters[SLOT.seed]}, tick ${counters[SLOT.tick]}` : loadingFile;
}

/** The watching thread makes the main thread call this, on top of whatever the main thread is running. */
function onStall(beats: number): void {
  if (beats !== counters[SLOT.beats] || isOpenToDebugger()) return;
  const seconds = counters[SLOT.limit];
  Error.stackTraceLimit = Infinity;
  const files = filesOnStack();
  const place = findUserCodeLocation(new Error());
  const at = place ? `\n  at ${place}` : '';
  // The first two calls are `filesOnStack` and this function.
  const isIdle = !files.slice(2).some((file) => file.startsWith('file:'));
  if (isInFight && isIdle)
    exitWith(
      `${currentPlace()}: a promise did not settle within ${seconds} s. ${PROMISE_ADVICE} If it is only slow, raise --watchdog.`,
    );
  if (isInFight) exitWith(`${currentPlace()}: ${stallMessage('a tick did not end', seconds)}${at}`);
  if (!files.some((file) => file.includes(BUNDLE_FOLDER_PREFIX))) return;
  exitWith(stallMessage(loadingFile ? `${loadingFile}: it did not load` : 'your code did not return', seconds) + at);
}

/** The file of each call on the stack, before source maps are applied. */
function filesOnStack(): string[] {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, calls) => calls.map((call) => call.getFileName() ?? '');
  const files = new Error().stack as unknown as string[];
  Error.prepareStackTrace = prepareStackTrace;
  return files;
}

function exitWith(problem: string): never {
  try {
    writeSync(process.stderr.fd, `error: ${problem}\n`);
  } finally {
    // Node would add a line about waiting for the debugger. This listener runs after those that clean up.
    process.on('exit', () => closeSync(process.stderr.fd));
    process.exit(EXIT.found);
  }
}
