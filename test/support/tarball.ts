import { strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from './command.js';

const UNPACKED = ['package.json', 'node_modules', '.git', '.cache', 'test-results'];

/** Packs the built package as "npm pack" does, and returns the path of the tarball. */
export function packTarball() {
  // Packing would build dist/ again while other tests use it, and some versions of npm cannot be told not to.
  const { scripts, ...manifest } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  strictEqual(scripts.prepare, scripts.build);
  const { folder, write } = tempProject();
  write('package.json', JSON.stringify(manifest));
  for (const name of readdirSync(inRoot('')).filter((each) => !UNPACKED.includes(each)))
    cpSync(inRoot(name), join(folder, name), { recursive: true });
  return join(folder, execFileSync('npm', ['pack', '--silent'], { cwd: folder, encoding: 'utf8' }).trim());
}
