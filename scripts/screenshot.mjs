// Plays the duel frame by frame, rewinds it, and writes the README's picture. Then it does the same for the
// Phaser example, whose picture is in the inspector's page.
import { chromium } from '@playwright/test';
import { chromiumOptions } from './chromium.mjs';
import { servePlayground } from './serve.mjs';
import { inRoot } from './tools.mjs';

const FRAME_MS = 1000 / 30;
const SCENE = ['duel', '--seed', '239', '--set', 'huntress.enrageAt=1'];
/** How many frames to hold which keys for. */
const PLAY = [[21, 'KeyD'], [26], [9, 'Space'], [4, 'KeyJ'], [75]];
const REWIND_TO = 114;

const GAME = ['examples/phaser-topdown/connect.ts', '--bot', 'average'];
const GAME_TICKS = { played: 280, shown: 110 };

const server = await servePlayground(SCENE);
const gameServer = await servePlayground(GAME);
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  // Frames that are drawn in software can take long.
  page.setDefaultTimeout(300_000);
  // The script gives the page its frames, so the picture does not depend on this machine's speed.
  await page.addInitScript((frameMs) => {
    let waiting = [];
    let now = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrames = (count) => {
      for (let i = 0; i < count; i++) {
        const due = waiting;
        waiting = [];
        now += frameMs;
        for (const callback of due) callback(now);
      }
    };
  }, FRAME_MS);
  await page.goto(server.url);
  await page.waitForSelector('.canvas canvas');
  for (const [frames, ...keys] of PLAY) {
    for (const key of keys) await page.keyboard.down(key);
    await page.evaluate((count) => window.runFrames(count), frames);
    for (const key of keys) await page.keyboard.up(key);
  }
  await page.getByRole('slider', { name: 'Time' }).fill(String(REWIND_TO));
  await page.evaluate(() => {
    document.activeElement.shadowRoot.activeElement.blur();
    window.runFrames(3);
  });
  await page.screenshot({ path: inRoot('docs/duel.png'), animations: 'disabled' });

  await page.goto(gameServer.url);
  await page.getByText('crypt is starting').waitFor();
  while (!(await page.getByRole('region', { name: 'Fight' }).isVisible()))
    await page.evaluate(() => window.runFrames(1));
  await page.evaluate((count) => window.runFrames(count), GAME_TICKS.played / 2);
  await page.getByRole('slider', { name: 'Time' }).fill(String(GAME_TICKS.shown));
  await page.evaluate(() => {
    document.activeElement.shadowRoot.activeElement.blur();
    window.runFrames(3);
  });
  await page.screenshot({ path: inRoot('docs/own-game.png'), animations: 'disabled' });
} finally {
  await browser.close();
  server.stop();
  gameServer.stop();
}
