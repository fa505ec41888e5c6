import { rmSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { servePlayground } from '../../scripts/serve.mjs';
import { tempProject } from '../support/command.js';
import { thinFrames } from './frames.js';

/** `open` serves a scene and loads it. Any error in the page fails the test. */
export const test = base.extend({
  open: async ({ page }, use) => {
    await page.addInitScript(thinFrames);
    const servers = [];
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(async (args = '', options = {}, phase = 'ready') => {
      servers.push(await servePlayground(args.split(' ').filter(Boolean), options));
      await page.goto(servers.at(-1).url);
      await expect(page.locator('.stage')).toHaveAttribute('data-phase', phase);
    });
    for (const server of servers) server.stop();
    expect(errors).toEqual([]);
  },
});

export const tickOf = async (page) => Number(await page.locator('.stage').getAttribute('data-tick'));
export const healthOf = async (page, kind) =>
  Number(await page.getByRole('meter', { name: kind }).first().getAttribute('aria-valuenow'));

export async function waitTicks(page, ticks) {
  const goal = (await tickOf(page)) + ticks;
  await page.waitForFunction((tick) => Number(document.querySelector('.stage').dataset.tick) >= tick, goal);
}

export async function downloadReplay(page, button = 'Get replay') {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** Plays the recording so far in Node, and returns its last state. */
export async function checkedInNode(page) {
  const project = tempProject();
  project.write('r.json', await downloadReplay(page));
  const { hash, state } = JSON.parse(project.read('r.json')).checkpoints.at(-1);
  expect(project.json('replay r.json')).toMatchObject({ ok: true, hash });
  rmSync(project.folder, { recursive: true });
  return state;
}

/** The controls that were held so far, one text for each change. */
export async function inputsOf(page) {
  return JSON.parse(await downloadReplay(page)).inputs.map(([, ...held]) => held.join(' '));
}

/** Drops files on the page: their contents by name. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, content] of entries) transfer.items.add(new File([content], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent('.stage', 'drop', { dataTransfer });
}
