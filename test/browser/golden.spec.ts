import { expect, test } from '@playwright/test';
import { bundleGolden } from '../stored/bundle.mjs';

test('every scene comes to its golden hash in Chromium', async ({ page }) => {
  await page.addScriptTag({ content: await bundleGolden() });
  expect(await page.evaluate('golden.playAll()')).toEqual(await page.evaluate('golden.GOLDEN'));
});
