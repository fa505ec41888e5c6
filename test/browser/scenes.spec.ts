import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { tempProject } from '../support/command.js';
import { checkedInNode, downloadReplay, healthOf, inputsOf, test, waitTicks } from './page.js';

test('patrol: the hero is struck by a guard, fights back and wins, on a level of his own', async ({ page, open }) => {
  const project = tempProject();
  project.write('yard.txt', '#.........#\n#.P....@..#\n###########');
  await open('patrol --level yard.txt --set hero.health=20', { cwd: project.folder });
  await page.keyboard.press('KeyG');
  await page.keyboard.press('KeyS');
  await expect.poll(() => healthOf(page, 'hero')).toBeLessThan(20);
  await page.keyboard.press('KeyA');
  await page.keyboard.down('KeyJ');
  await expect(page.getByRole('status')).toContainText('Victory');
  expect((await checkedInNode(page)).outcome).toBe('won');
  rmSync(project.folder, { recursive: true });
});

test('patrol: the scene list leads to it, and it plays', async ({ page, open }) => {
  await open();
  await page.getByRole('link', { name: /^patrol/ }).click();
  await expect(page).toHaveURL(/scene=patrol&seed=1/);
  await page.keyboard.down('KeyD');
  await waitTicks(page, 60);
  expect((await checkedInNode(page)).actors[0].x).toBeGreaterThan(4);
});

test('archer: the player changes the weather, places, equips and disarms an archer, and fights it', async ({
  page,
  open,
}) => {
  await open('archer --set localDifficulty=0 --set hero.health=500 --set archer.knockback=0');
  const { x, y, width, height } = await page.locator('.canvas').boundingBox();
  const scale = Math.min(width / 39.5, height / 20);
  const use = async (tool, column, row) => {
    await page.getByRole('button', { name: tool, exact: true }).click();
    await page.mouse.click(x + width / 2 + (column - 19) * scale, y + height / 2 + (row - 10) * scale);
  };

  await page.getByLabel(/^difficulty/).selectOption('hard');
  await page.getByLabel('timeOfDay').selectOption('night');
  await page.getByLabel('rain').check();
  await page.getByLabel('date').fill('tomorrow');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('date: expected text such as');
  await use('archer', 8.5, 12.5);
  await use('iron helmet', 8.5, 12);
  await use('sword', 14.5, 14.5);
  await use('take bow away', 8.5, 12);
  await expect(page).toHaveURL(/difficulty=hard&timeOfDay=night&rain=true$/);
  const staged = await checkedInNode(page);
  const placed = staged.actors.at(-1);
  expect(placed.kind).toBe('archer');
  expect(Object.keys(placed.gear)).toEqual(['head']);
  expect(staged.sky.raining).toBe(true);
  expect(staged.drops[0].item.name).toBe('sword');

  await page.keyboard.press('Escape');
  await page.keyboard.press('KeyG');
  await page.keyboard.press('KeyD');
  await expect.poll(() => healthOf(page, 'hero')).toBeLessThan(500);
  await page.keyboard.down('KeyJ');
  await waitTicks(page, 90);
  expect((await checkedInNode(page)).actors.find(({ id }) => id === placed.id).health).toBeLessThan(20);
});

test('a bot is watched playing just as it does with no window, and the player can take over', async ({
  page,
  open,
}) => {
  await open('duel --bot novice --seed 4', {}, 'playing');
  await waitTicks(page, 120);
  const { checkpoints } = JSON.parse(await downloadReplay(page));
  expect(tempProject().json('run duel --bot novice --seed 4 --seconds 2').hash).toBe(checkpoints[2].hash);

  await page.getByLabel('Played by').selectOption('you');
  await waitTicks(page, 20);
  expect({ input: (await inputsOf(page)).at(-1), url: page.url() }).toEqual({
    input: '',
    url: expect.not.stringContaining('bot'),
  });
});
