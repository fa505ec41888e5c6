#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { addDungeon } from './commands/dungeon.js';
import { addCheck } from './commands/check.js';
import { addGraph } from './commands/graph.js';
import { addInit } from './commands/init.js';
import { addPath } from './commands/path.js';
import { addPlay } from './commands/play.js';
import { addReplay } from './commands/replay.js';
import { addRun } from './commands/run.js';
import { EXIT, reportError } from './failure.js';
import { packageFile } from './files.js';

// This is what turns a place in a bundle back into the user's file and line.
process.setSourceMapsEnabled(true);
Error.stackTraceLimit = 50;

const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
const program = new Command('foekit').description(description).version(version).exitOverride();
for (const add of [addInit, addPlay, addRun, addReplay, addCheck, addGraph, addDungeon, addPath]) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
  else process.exitCode = reportError(error);
}
