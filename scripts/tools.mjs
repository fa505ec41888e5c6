import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function inRoot(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** Runs a program in the project's root, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: inRoot(''), stdio: 'inherit', ...options });
  if (error) console.error(`${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs a package's command through Node, which needs no shell on any system. */
export function runTool(packageName, command, args, options) {
  const { bin } = JSON.parse(readFileSync(inRoot(`node_modules/${packageName}/package.json`), 'utf8'));
  run(
    process.execPath,
    [inRoot(`node_modules/${packageName}/${typeof bin === 'string' ? bin : bin[command]}`), ...args],
    options,
  );
}
