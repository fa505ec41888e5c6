import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { tempProject } from '../support/command.js';
import { checkedInNode, healthOf, test } from './page.js';

test('the scene list leads to the hunt, where the pack sets on a hero who runs in', async ({ page, open }) => {
  await open();
  await page.getByRole('link', { name: /^hunt/ }).click();
  await expect(page.getByRole('meter', { name: 'leader' })).toBeVisible();
  await page.keyboard.down('KeyD');
  await page.keyboard.press('Space');
  await expect.poll(() => healthOf(page, 'hero')).toBeLessThan(10);
  const { actors } = await checkedInNode(page);
  expect(actors[0].x).toBeGreaterThan(8);
});

test('the hero cuts the leader down in a den of his own, and wins', async ({ page, open }) => {
  const project = tempProject();
  project.write('den.txt', `########\n${'#......#\n'.repeat(2)}#..B...#\n${'#......#\n'.repeat(3)}#@S.L..#\n########`);
  await open('hunt --level den.txt --set hero.health=100 --set leader.health=4 --set leader.invulnerability=0', {
    cwd: project.folder,
  });
  await page.keyboard.down('KeyJ');
  await expect(page.getByRole('status')).toContainText('Victory');
  expect((await checkedInNode(page)).outcome).toBe('won');
  rmSync(project.folder, { recursive: true });
});
