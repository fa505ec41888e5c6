import { expect } from '@playwright/test';
import { horde } from '../../dist/scenes/index.js';
import { playReplay } from '../../dist/world/index.js';
import { downloadReplay, test } from './page.js';

test('horde: the player cuts into it, the inspector lists the nearest, and Node agrees', async ({ page, open }) => {
  await open('horde --set hero.health=500 --set torch=600');
  const caption = page.locator('.caption');
  await expect(caption).toContainText('Horde 2000');
  await page.keyboard.press('KeyI');
  await expect(page.getByLabel('Actor', { exact: true }).locator('option')).toHaveCount(101);
  await page.keyboard.down('KeyD');
  await page.keyboard.down('KeyJ');
  await expect(caption).toContainText(/Horde 1\d{3}/);
  await page.keyboard.press('KeyP');
  await expect(
    page
      .getByLabel('Lanes')
      .getByRole('button', { name: /^chaser/ })
      .nth(1),
  ).toBeVisible();
  expect(await playReplay(horde, JSON.parse(await downloadReplay(page)))).toMatchObject({ ok: true });
});
