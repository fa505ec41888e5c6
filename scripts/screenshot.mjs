// Plays the duel frame by frame, rewinds it, and writes the README's picture. Then it does the same for the
// Phaser example, whose picture is in the inspector's page, and takes the pictures of the playground's and the art's pages.
import { chromium } from '@playwright/test';
import { bots } from '../dist/lab/index.js';
import { barrage, duellist } from '../dist/scenes/index.js';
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

const QUARRY = { scene: ['examples/quarry/quarry.ts'], play: [[50, 'KeyD'], [2, 'KeyA'], [28]] };

/** The expert plays each of these scenes, and the picture is taken a few ticks after the first moment that is wanted. */
const MOMENTS = [
  {
    scene: duellist,
    seed: 2,
    set: {},
    isWanted: ({ hero }, effects) => effects.some(({ name, actor }) => name === 'parried' && actor === hero.id),
  },
  {
    scene: barrage,
    seed: 2,
    set: { 'orrery.phases.0': 0.95, 'orrery.phases.1': 0.85 },
    isWanted: (world) => world.view().bullets.count > 2000,
  },
];
const TICKS_AFTER_MOMENT = 6;

async function tickOfMoment({ scene, seed, set, isWanted }) {
  const world = await scene.start({ seed, set });
  const bot = bots.expert(world);
  while (!world.outcome) if (isWanted(world, world.step(bot(world)))) return world.tick;
  throw new Error(`The fight of ${scene.name} with seed ${seed} has no moment to take a picture of. Try another seed.`);
}

async function play(page, steps) {
  for (const [frames, ...keys] of steps) {
    for (const key of keys) await page.keyboard.down(key);
    await page.evaluate((count) => window.runFrames(count), frames);
    for (const key of keys) await page.keyboard.up(key);
  }
}

const server = await servePlayground(SCENE);
const gameServer = await servePlayground(GAME);
const quarryServer = await servePlayground(QUARRY.scene);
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
    window.runFrames = (count, ms = frameMs) => {
      for (let i = 0; i < count; i++) {
        const due = waiting;
        waiting = [];
        now += ms;
        for (const callback of due) callback(now);
      }
    };
  }, FRAME_MS);
  await page.goto(server.url);
  await page.waitForSelector('.canvas canvas');
  await play(page, PLAY);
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

  for (const moment of MOMENTS) {
    const { scene, seed, set } = moment;
    const tick = (await tickOfMoment(moment)) + TICKS_AFTER_MOMENT;
    // A small window is quick to draw, and it starts with the inspector closed.
    await page.setViewportSize({ width: 320, height: 240 });
    await page.goto(
      `${server.url.split('?')[0]}?${new URLSearchParams({ scene: scene.name, seed, bot: 'expert', ...set })}`,
    );
    await page.waitForSelector('.canvas canvas');
    // Long frames reach the last ticks sooner, and short ones then let the poses settle.
    const longFrames = Math.max(Math.floor((tick - 15) / 5), 0);
    await page.evaluate((count) => window.runFrames(1 + count, 5000 / 60), longFrames);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.waitForSelector('footer');
    await page.evaluate((count) => window.runFrames(count, 1000 / 60), tick - 5 * longFrames);
    const clip = await page.locator('main').boundingBox();
    await page.screenshot({ path: inRoot(`docs/${scene.name}.png`), clip, animations: 'disabled' });
  }

  await page.setViewportSize({ width: 1090, height: 680 });
  await page.goto(quarryServer.url);
  await page.waitForSelector('.canvas canvas');
  // The pictures load while frames are drawn, and the fight waits for the first key.
  for (let frame = 0; frame < 20; frame++) {
    await page.evaluate(() => window.runFrames(1));
    await page.waitForTimeout(300);
  }
  await play(page, QUARRY.play);
  const clip = await page.locator('.stage').boundingBox();
  await page.screenshot({ path: inRoot('docs/quarry.png'), clip, animations: 'disabled' });
} finally {
  await browser.close();
  server.stop();
  gameServer.stop();
  quarryServer.stop();
}
