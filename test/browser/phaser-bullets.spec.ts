// The pixels of a batch of bullets, in each renderer of the oldest and the newest Phaser.
import { expect, test } from '@playwright/test';
import { buildSync } from 'esbuild';
import { inRoot } from '../../scripts/tools.mjs';

const bundle = () =>
  buildSync({ entryPoints: [inRoot('dist/phaser/bullets.js')], bundle: true, write: false, globalName: 'foekit' })
    .outputFiles[0].text;

/** Runs in the page. It draws three styles of bullet under a camera that is moved and zoomed, and then 2,000 bullets. */
async function drawBullets(renderer) {
  const scene = await new Promise((resolve) => {
    const config = { type: Phaser[renderer], width: 200, height: 100, banner: false, audio: { noAudio: true } };
    new Phaser.Game({
      ...config,
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  game.loop.stop();
  // The second frame of this sheet is green at its left end, and blue at its right end.
  const sheet = scene.textures.createCanvas('darts', 32, 16);
  for (const [x, colour] of [
    [0, '#00ff00'],
    [16, '#0000ff'],
  ])
    Object.assign(sheet.context, { fillStyle: colour }).fillRect(x, 8, 16, 8);
  sheet.refresh().add('dart', 0, 0, 8, 32, 8);

  const styles = ['plain', 'yellow', 'dart'].map((name) => ({ name, team: name === 'plain' ? 'hero' : 'foe' }));
  const viewOf = (list) => {
    const [x, y, radius, style] = [0, 1, 2, 3].map((field) => list.map((bullet) => bullet[field]));
    return { count: list.length, x, y, radius, style, styles, vx: x.map(() => 0), vy: x.map(() => 1) };
  };
  let view = viewOf([
    [12, 2.5, 1, 0],
    [15, 2.5, 1, 1],
    [18, 2.5, 0.4, 2],
  ]);
  const looks = { yellow: { colour: 0xffff00 }, dart: { texture: 'darts', frame: 'dart', rotates: true } };
  const batch = foekit.addBullets(scene, () => view, looks).setScale(10);
  scene.cameras.main.setZoom(2).centerOn(150, 25);

  const pen = Object.assign(document.createElement('canvas'), { width: 200, height: 100 }).getContext('2d');
  const look = (...points) => {
    game.step(0, 16);
    pen.drawImage(game.canvas, 0, 0);
    return points.map((point) => [...pen.getImageData(...point, 1, 1).data.slice(0, 3)]);
  };
  const [plain, yellow, core, beside, tail, tip, side] = look(
    [53, 50],
    [113, 50],
    [100, 50],
    [123, 50],
    [160, 24],
    [160, 76],
    [172, 50],
  );
  batch.setAlpha(0.5);
  const [faded] = look([160, 76]);

  let drawCalls = 0;
  for (const name of game.renderer.gl ? ['drawArrays', 'drawElements'] : []) {
    const draw = game.renderer.gl[name];
    game.renderer.gl[name] = function (...given) {
      drawCalls++;
      draw.apply(this, given);
    };
  }
  view = viewOf(Array.from({ length: 2000 }, (_, i) => [10 + i / 200, 2, 0.05, i % 3]));
  look();
  const objects = scene.children.length;
  batch.destroy();
  const [gone] = look([100, 40]);
  return { pixels: { plain, yellow, core, beside, tail, tip, side, faded, gone }, drawCalls, objects };
}

for (const phaser of ['phaser3', 'phaser'])
  for (const renderer of ['WEBGL', 'CANVAS'])
    test(`${phaser} draws bullets with ${renderer}`, async ({ page }) => {
      await page.addScriptTag({ path: inRoot(`node_modules/${phaser}/dist/phaser-arcade-physics.min.js`) });
      await page.addScriptTag({ content: bundle() });
      const { pixels, drawCalls, objects } = await page.evaluate(drawBullets, renderer);
      const black = [0, 0, 0];
      expect(pixels).toEqual({
        plain: [0x4f, 0xe0, 0xcc],
        yellow: [255, 255, 0],
        core: [255, 255, 255],
        beside: black,
        tail: [0, 255, 0],
        tip: [0, 0, 255],
        side: black,
        faded: [0, 0, expect.closeTo(127.5, -0.5)],
        gone: black,
      });
      expect(objects).toBe(1);
      if (renderer === 'WEBGL') expect([1, 2, 3]).toContain(drawCalls);
    });
