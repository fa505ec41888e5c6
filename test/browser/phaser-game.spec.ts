// What a Phaser game needs of its driver only with a real renderer and real sound.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { servePlayground } from '../../scripts/serve.mjs';
import { phaserProject, writeScriptGame } from '../support/phaser-project.js';
import { test } from './page.js';

const GAME = `
import { phaserGame } from 'foekit/phaser/game';
import Phaser from 'phaser';

class Main extends Phaser.Scene {
  create() {
    this.hero = this.physics.add.sprite(20, 20, '__WHITE');
    if (this.sound.context) this.cache.audio.add('beep', this.sound.context.createBuffer(1, 800, 8000));
    this.made = [];
    this.renew();
    this.time.addEvent({ delay: 400, loop: true, callback: () => this.renew() });
  }

  renew() {
    this.beep?.setVolume(0.5);
    for (const each of this.made) each.destroy();
    const sprite = this.add.sprite(60, 20, '__WHITE');
    const isPhaser3 = Phaser.VERSION.startsWith('3.');
    (isPhaser3 ? sprite.postFX : sprite.enableFilters().filters.internal).addGlow();
    const picture = this.add.renderTexture(100, 20, 20, 20).fill(0xff0000);
    if (!isPhaser3) picture.render();
    this.beep = this.sound.add('beep');
    this.beep.play();
    this.made = [sprite, picture, this.beep, this.add.text(0, 40, String(this.time.now))];
  }
}

export default phaserGame({
  name: 'effects',
  config: { type: Phaser.WEBGL, width: 160, height: 80, physics: { default: 'arcade' }, scene: Main },
  keys: { left: 'A' },
  actors: (game) => [{ sprite: game.scene.scenes[0].hero, kind: 'hero', team: 'hero', health: 1 }],
});`;

test('a rewind brings back destroyed texts, effects, render textures and sounds', async ({ page, open: _ }) => {
  const { folder, write } = phaserProject();
  write('game.ts', GAME);
  const server = await servePlayground([join(folder, 'game.ts')]);
  try {
    await page.goto(server.url);
    const bar = page.getByRole('region', { name: 'Fight' });
    // Before it is ready, the game has been rewound and stopped several times.
    await expect(bar).toHaveAttribute('data-phase', 'ready', { timeout: 90_000 });
    const canvas = page.locator('xpath=//body//canvas');
    await page.keyboard.press('KeyA');
    await expect.poll(async () => Number(await bar.getAttribute('data-tick')), { timeout: 90_000 }).toBeGreaterThan(70);
    await page.keyboard.press('KeyP');
    await expect(bar).toHaveAttribute('data-phase', 'paused');
    await page.evaluate(() => Object.assign(window, { isWatched: true }));
    const pictureAt = async (tick) => {
      await page.getByRole('slider', { name: 'Time' }).fill(String(tick));
      await expect(bar).toHaveAttribute('data-tick', String(tick));
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      return (await canvas.screenshot()).toString('base64');
    };
    const first = await pictureAt(5);
    expect(await pictureAt(65)).not.toBe(first);
    expect(await pictureAt(5)).toBe(first);
  } finally {
    server.stop();
  }
});

test('a game that is written as a script hears the keys once, and plays as it does in Node', async ({
  page,
  open: _,
}) => {
  const project = phaserProject();
  writeScriptGame(project);
  const server = await servePlayground(['connect.js'], { cwd: project.folder });
  try {
    await page.goto(server.url);
    const bar = page.getByRole('region', { name: 'Fight' });
    await expect(bar).toHaveAttribute('data-phase', 'ready', { timeout: 90_000 });
    await page.keyboard.down('KeyX');
    await expect(page.locator('xpath=//body//*[@id="score"]')).toHaveText('1', { timeout: 60_000 });
    await page.keyboard.up('KeyX');
    await page.keyboard.press('KeyP');
    await expect(bar).toHaveAttribute('data-phase', 'paused');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Get replay' }).click(),
    ]);
    await download.saveAs(join(project.folder, 'fight.json'));
    expect(project.json('replay fight.json').ok).toBe(true);
    expect(project.foekit('run connect.js --resume fight.json --seconds 0.05').stdout).toMatch(/slime +4 of 5 health/);
  } finally {
    server.stop();
  }
});
