// Gets a fresh or changed clone ready: installs the locked packages if they are not there, and builds.
import { existsSync, statSync } from 'node:fs';
import { inRoot, run } from './tools.mjs';

const installed = inRoot('node_modules/.package-lock.json');
const isCurrent =
  existsSync(installed) &&
  existsSync(inRoot('node_modules/vite')) &&
  statSync(installed).mtimeMs >= statSync(inRoot('package-lock.json')).mtimeMs;
if (!isCurrent) run('npm', ['ci', '--include=dev', '--ignore-scripts'], { shell: process.platform === 'win32' });
await import('./build.mjs');
