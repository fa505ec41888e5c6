import { spawn } from 'node:child_process';
import { test as base, expect } from '@playwright/test';
import { inRoot } from '../../scripts/tools.mjs';

/** `serve` runs an example as `npm run example` does. Any error in the page fails the test. */
export const test = base.extend({
  serve: async ({ page }, use) => {
    const children = [];
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await use((name) => {
      const child = spawn(process.execPath, [inRoot('scripts/example.mjs'), name], {
        env: { ...process.env, PORT: '0' },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      children.push(child);
      return new Promise((resolve, reject) => {
        child.stdout.once('data', (text) => resolve({ url: String(text).trim(), child }));
        child.once('exit', (status) => reject(new Error(`The example ended with status ${status}.`)));
      });
    });
    for (const child of children) child.kill();
    expect(errors).toEqual([]);
  },
});
