// Measures a frame of a Phaser game that has many bullets, in Chromium. Run it after a build: node bench/phaser-bullets.mjs
// The times are those of the page's own thread. The graphics card's work is not in them.
import { chromium } from '@playwright/test';
import { buildSync } from 'esbuild';
import { chromiumOptions } from '../scripts/chromium.mjs';
import { inRoot } from '../scripts/tools.mjs';

const contents = `export { arcadeFoes } from './phaser/index.js'; export { creature } from './world/index.js';`;
const bundle = buildSync({
  stdin: { contents, resolveDir: inRoot('dist') },
  bundle: true,
  write: false,
  globalName: 'foekit',
});

/** Runs in the page. */
async function measure([renderer, count]) {
  const scene = await new Promise((resolve) => {
    const config = { type: Phaser[renderer], width: 640, height: 480, banner: false, physics: { default: 'arcade' } };
    new Phaser.Game({
      ...config,
      audio: { noAudio: true },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  const { game, physics } = scene;
  game.loop.stop();
  const foes = foekit.arcadeFoes(scene, { hero: physics.add.sprite(0, 0, '__WHITE'), perspective: 'top-down' });
  const ring = (style) => ({
    count: count / 40,
    repeat: 20,
    speedStep: 0.2,
    bullet: { style, speed: 0.5, radius: 0.08 },
  });
  const patterns = { rings: { fire: [ring('one'), { ...ring('another'), angle: 0.01 }] } };
  const turret = foekit.creature({ name: 'turret', width: 1, height: 1, health: 1, patterns });
  foes.add(turret, physics.add.sprite(320, 240, '__WHITE')).body.firePattern('rings');

  let drawCalls = 0;
  const { gl } = game.renderer;
  for (const name of gl ? ['drawArrays', 'drawElements'] : []) gl[name] = () => drawCalls++;
  const times = [];
  for (let frame = 0; frame < 60; frame++) {
    drawCalls = 0;
    const start = performance.now();
    game.step(frame * 16.67, 16.67);
    times.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  const median = times.slice(20).sort((a, b) => a - b)[20];
  return { phaser: Phaser.VERSION, renderer, bullets: foes.bullets().count, ms: Number(median.toFixed(1)), drawCalls };
}

const browser = await chromium.launch(chromiumOptions());
const rows = [];
for (const phaser of ['phaser3', 'phaser'])
  for (const renderer of ['WEBGL', 'CANVAS'])
    for (const count of [2000, 10_000]) {
      const page = await browser.newPage();
      await page.addScriptTag({ path: inRoot(`node_modules/${phaser}/dist/phaser-arcade-physics.min.js`) });
      await page.addScriptTag({ content: bundle.outputFiles[0].text });
      rows.push(await page.evaluate(measure, [renderer, count]));
      await page.close();
    }
await browser.close();
console.table(rows);
