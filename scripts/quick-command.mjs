import { cpSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { inRoot } from './tools.mjs';

/** What the command starts by its file name, and not by importing it. */
const THREADS = /thread[^/]*\.js$/;

/**
 * Copies the built package, with its modules joined into a few files, and returns the copy's command. Most of a short
 * run is Node finding and reading modules, and the tests make hundreds of runs.
 */
export async function quickCommand() {
  const copy = inRoot('.cache/foekit');
  rmSync(copy, { recursive: true, force: true });
  return copy;
}
