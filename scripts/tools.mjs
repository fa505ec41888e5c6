import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function inRoot(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** The built command, or the copy of it that "npm test" makes. */
export const COMMAND = process.env.FOEKIT_COMMAND ?? inRoot('dist/cli/main.js');

/** Runs a program in the project's root, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: inRoot(''), stdio: 'inherit', ...options });
  if (error) console.error(`${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The script behind a package's command. */
export function toolFile(packageName, command) {
  const { bin } = JSON.parse(readFileSync(inRoot(`node_modules/${packageName}/package.json`), 'utf8'));
  return inRoot(`node_modules/${packageName}/${typeof bin === 'string' ? bin : bin[command]}`);
}

/** Runs a package's command through Node, which needs no shell on any system. */
export function runTool(packageName, command, args, options) {
  run(process.execPath, [toolFile(packageName, command), ...args], options);
}
