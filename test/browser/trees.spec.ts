import { expect } from '@playwright/test';
import { test } from './page.js';

test.use({ viewport: { width: 1100, height: 620 } });

test('a tree: the lit path, a wait, a cooldown, why a node waits, and scores that rewind', async ({ page, open }) => {
  await open('test/lab/bosses/warden.ts --set hero.health=999');
  const tree = page.getByRole('list', { name: 'Tree of calm' });
  const node = (name) => tree.locator('.node', { has: page.getByText(name, { exact: true }) });
  const details = page.getByRole('region', { name: 'Details' });
  const distance = tree.locator('.scoring p', { hasText: 'distance' }).locator('samp');
  const runTo = async (name) => {
    await node(name).click();
    await page.getByRole('button', { name: 'Break on entry' }).click();
    await page.getByRole('button', { name: 'Play', exact: true }).first().click();
    await expect(page.getByRole('region', { name: 'Timeline' })).toContainText(`entered ${name}`);
  };

  await runTo('rear');
  await expect(tree.locator('[aria-current] b')).toHaveText(['selector', 'strike', 'rear']);
  await expect(details).toContainText('0.00 of 0.5 s');
  await expect(node('chase')).toContainText('cut off');
  await expect(node('pace')).toContainText('75%* · at most 2 in a row');

  await runTo('roam');
  await expect(node('strike').locator('.counts')).toHaveText('cooldown 3 s');
  await expect(node('strike')).toContainText('✓');

  await page.getByRole('slider', { name: 'Time', exact: true }).fill('2');
  await expect(distance).toHaveText(['10', '1.00']);
  await expect(node('close')).toHaveAttribute('title', '“near” did not hold');
});
