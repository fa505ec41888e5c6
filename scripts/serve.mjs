import { spawn } from 'node:child_process';
import { COMMAND, inRoot } from './tools.mjs';

/** Starts `foekit play` on a free port, and resolves once it has printed its address. */
export function servePlayground(args = [], { cwd = inRoot(''), main = COMMAND } = {}) {
  const child = spawn(process.execPath, [main, 'play', ...args, '--port', '0', '--no-open'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (text) => resolve({ url: String(text).split('\n')[0], stop: () => child.kill() }));
    child.once('exit', (status) => reject(new Error(`foekit play ended with status ${status}.`)));
  });
}
