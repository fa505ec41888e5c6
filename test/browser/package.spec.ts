import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';
import { packTarball } from '../support/tarball.js';
import { downloadReplay, healthOf, test } from './page.js';

test('from the packed tarball, in an empty folder: init, change the boss, run it and fight it', async ({
  page,
  open,
}) => {
  test.setTimeout(600_000);
  const project = tempProject();
  const sh = (command, args, cwd = project.folder) => execFileSync(command, args, { cwd, encoding: 'utf8' });
  const foekit = (...args) => sh('npx', ['--no-install', 'foekit', ...args]);
  project.write('package.json', '{}');
  sh('npm', ['install', '--silent', '--prefer-offline', '--no-audit', packTarball()]);

  foekit('init');
  project.edit('my-boss.ts', 'health: 12', 'health: 3');
  expect(foekit('run', 'my-boss.ts')).toMatch(/outcome +lost[\s\S]*warden +3 of 3 health/);
  sh(process.execPath, [
    inRoot('node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'my-boss.ts',
  ]);

  await open('my-boss.ts', { cwd: project.folder, main: join(project.folder, 'node_modules/foekit/dist/cli/main.js') });
  expect(await healthOf(page, 'warden')).toBe(3);
  await page.keyboard.down('KeyD');
  await page.keyboard.down('KeyJ');
  await expect.poll(() => healthOf(page, 'warden')).toBeLessThan(3);
  project.write('r.json', await downloadReplay(page));
  expect(foekit('replay', 'r.json')).toContain('every hash agrees');

  project.edit('my-boss.ts', 'health: 3', 'health: 3,,');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText(/my-boss.ts:\d+/);
  project.edit('my-boss.ts', 'health: 3,,', 'health: 5');
  await expect.poll(() => healthOf(page, 'warden')).toBe(5);
  rmSync(project.folder, { recursive: true });
});
