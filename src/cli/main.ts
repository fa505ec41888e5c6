#!/usr/bin/env node
// The `foekit` command. This folder reads arguments and files, runs the lab on threads or through a queue, and serves
// the playground. Each subcommand has a file in `commands/`.
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { foekitError } from '../core/index.js';
import { addCheck } from './commands/check.js';
import { addDodge } from './commands/dodge.js';
import { addDungeon } from './commands/dungeon.js';
import { addExploits } from './commands/exploits.js';
import { addFrames } from './commands/frames.js';
import { addGraph } from './commands/graph.js';
import { addInit } from './commands/init.js';
import { addInspect } from './commands/inspect.js';
import { addPath } from './commands/path.js';
import { addPlay } from './commands/play.js';
import { addPlaytest } from './commands/playtest.js';
import { addReplay } from './commands/replay.js';
import { addRun } from './commands/run.js';
import { addTunables } from './commands/tunables.js';
import { addTune } from './commands/tune.js';
import { addWorker } from './commands/worker.js';
import { EXIT, reportError } from './errors.js';
import { packageFile } from './files.js';
import { watchStandardOutput } from './output.js';
import { exitIfKeptAlive, failIfNeverSettled, startWatchdog } from './runners/watchdog.js';

// Source maps turn a place in a bundle back into the user's file and line.
process.setSourceMapsEnabled(true);
Error.stackTraceLimit = 50;

const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
const program = new Command('foekit').description(description).version(version).exitOverride();
const commands = [
  addInit,
  addPlay,
  addRun,
  addReplay,
  addCheck,
  addGraph,
  addTunables,
  addPlaytest,
  addDodge,
  addExploits,
  addFrames,
  addTune,
  addWorker,
  addDungeon,
  addPath,
  addInspect,
];
for (const add of commands) add(program);
// Every command that runs the user's code has the --watchdog option.
program.hook('preAction', (_, command) => {
  const { watchdog } = command.opts();
  if (watchdog !== undefined) startWatchdog(watchdog);
});

watchStandardOutput(({ code, message }) => {
  const reason = code === 'ENOSPC' ? 'the disk is full.' : `it cannot be written (${code ?? message}).`;
  reportError(foekitError('argument', 'standard output', reason));
  // The command still writes its files. The process is then ended, because "play" would otherwise go on serving.
  finished.then(() => process.exit(EXIT.badInput));
});

const finished = failIfNeverSettled(program.parseAsync()).catch((error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  else process.exitCode = reportError(error);
});
await finished;
const isServing = program.args[0] === 'play' && !process.exitCode;
if (!isServing) exitIfKeptAlive();
