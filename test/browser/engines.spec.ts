// Plays the examples for Kaplay and Excalibur with the keyboard. Each test moves the game's clock itself.
import { spawn } from 'node:child_process';
import { test as base, expect } from '@playwright/test';
import { inRoot } from '../../scripts/tools.mjs';

/** `open` runs an example as `npm run example` does, and goes to it. Any error in the page fails the test. */
const test = base.extend({
  open: async ({ page }, use) => {
    const children = [];
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    // Both engines catch an error in a frame, and log it.
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.addInitScript(takeOverFrames);
    await use(async (name) => {
      const env = { ...process.env, PORT: '0' };
      const child = spawn(process.execPath, [inRoot('scripts/example.mjs'), name], {
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      children.push(child);
      const url = await new Promise((resolve, reject) => {
        child.stdout.once('data', (text) => resolve(String(text).trim()));
        child.once('exit', (status) => reject(new Error(`The example ended with status ${status}.`)));
      });
      await page.goto(url);
      await page.waitForFunction(() => run(1) && (window.game?.foes ?? window.game?.currentScene?.foes), null, {
        polling: 50,
      });
    });
    for (const child of children) child.kill();
    expect(errors).toEqual([]);
  },
});

/**
 * Gives the page `run` and `until`, which run frames of 1/60 s, and `press` and `hold`, which send keys. Drawing without a
 * graphics card is slow, so only the frame that `draw` runs reaches WebGL.
 */
function takeOverFrames() {
  // A frame that ends exactly on one of Kaplay's own fixed steps makes its bodies throw, so the clock starts off those.
  let [time, waiting, isDrawn] = [0.123, [], false];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  performance.now = () => time;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext])
    for (const name of [
      'clear',
      'drawArrays',
      'drawElements',
      'drawArraysInstanced',
      'blitFramebuffer',
      'clearBufferfv',
    ]) {
      const call = prototype[name];
      if (!call) continue;
      prototype[name] = function (...args) {
        if (isDrawn) call.apply(this, args);
      };
    }
  window.until = (holds) => {
    for (let frame = 0; !holds(frame); frame++) {
      if (frame > 3600) throw new Error(`${holds} never held.`);
      time += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(time);
    }
    return true;
  };
  window.run = (count) => until((frame) => frame === count);
  window.draw = () => {
    isDrawn = true;
    run(1);
    isDrawn = false;
  };
  window.hold = (letter, isDown) => {
    const init = { key: letter, code: `Key${letter.toUpperCase()}`, bubbles: true };
    document.querySelector('canvas').dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', init));
  };
  window.press = (letter) => {
    hold(letter, true);
    run(1);
    hold(letter, false);
  };
}

async function picture(page, name) {
  await page.evaluate(() => draw());
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('Kaplay: a toad spits and is slain, the patroller keeps to its plank, and the game pauses and restarts', async ({
  page,
  open,
}) => {
  await open('kaplay');
  await page.evaluate(() => {
    window.foeOf = (kind) => game.foes.all.findLast((foe) => foe.kind === kind);
    window.toad = foeOf('toad');
  });

  const turn = await page.evaluate(() => {
    const { sprite } = foeOf('patroller');
    until(() => sprite.flipX);
    return { x: sprite.pos.x / 32, y: sprite.pos.y / 32 };
  });
  // The plank ends at 17, and its top is at 9.
  expect(turn).toEqual({ x: expect.closeTo(16.6, 0), y: expect.closeTo(9) });

  const spit = await page.evaluate(() => {
    hold('d', true);
    until(() => game.player.pos.x > 7 * 32);
    hold('d', false);
    until(() => game.foes.bullets().count > 0);
    run(10);
    return { frame: toad.sprite.frame, isMirrored: toad.sprite.flipX };
  });
  expect(spit).toEqual({ frame: 5, isMirrored: true });
  await picture(page, 'spit');

  await page.keyboard.press('p');
  const [before, after] = await page.evaluate(() => [1, 30].map((frames) => run(frames) && game.foes.bullets().x[0]));
  expect(after).toBe(before);
  await page.keyboard.press('p');
  expect(await page.evaluate(() => until(() => game.player.hp() < 6) && game.player.hp())).toBe(5);

  const fight = await page.evaluate(() => {
    const { player } = game;
    player.setHP(100);
    until((frame) => {
      const gap = toad.sprite.pos.x - player.pos.x;
      const mustWalk = Math.abs(gap) > 50 || gap < 0 !== player.flipX;
      hold('d', mustWalk && gap > 0);
      hold('a', mustWalk && gap < 0);
      hold('j', frame % 2 === 0);
      return !toad.sprite.exists();
    });
    for (const letter of 'adj') hold(letter, false);
    return { health: toad.health, isListed: game.foes.all.includes(toad) };
  });
  expect(fight).toEqual({ health: 0, isListed: false });

  await page.evaluate(() => Object.assign(window, { old: game.foes }) && run(1));
  await page.keyboard.press('r');
  expect(await page.evaluate(() => run(2) && [old.all.length, game.foes.all.length, game.player.hp()])).toEqual([
    0, 5, 6,
  ]);
});

test('Excalibur: chasers bite, orbs are sent back, a parried lunge makes the warden kneel, and he can be beaten', async ({
  page,
  open,
}) => {
  await open('excalibur');
  await page.keyboard.press('r');
  const bitten = await page.evaluate(() => {
    run(2);
    const { foes, player } = game.currentScene;
    Object.assign(window, { foes, player, warden: foes.all.find(({ kind }) => kind === 'warden') });
    until(() => player.health < 8);
    return player.health;
  });
  expect([6, 7]).toContain(bitten);
  await picture(page, 'bitten');

  const reflected = await page.evaluate(() => {
    for (const { kind, sprite } of foes.all) if (kind === 'chaser') sprite.kill();
    player.health = 100;
    const isNear = ({ x, y }) => x.some((_, i) => Math.hypot(x[i] - player.pos.x, y[i] - player.pos.y) < 30);
    until(() => isNear(foes.bullets()));
    press('k');
    run(12);
    return foes.bullets().styles.map(({ team }) => team);
  });
  expect(reflected).toContain('hero');

  await page.evaluate(() => until(() => warden.warnings.length > 0) && run(30));
  await picture(page, 'warning');
  const parry = await page.evaluate(() => {
    const { health } = player;
    run(4);
    press('k');
    run(12);
    const { graphics } = warden.sprite;
    return { lost: health - player.health, isKneeling: graphics.current === graphics.getGraphic('kneel') };
  });
  expect(parry).toEqual({ lost: 0, isKneeling: true });

  const left = await page.evaluate(() => {
    until((frame) => {
      const { x, y } = warden.sprite.pos.sub(player.pos);
      for (const [letter, gap] of Object.entries({ d: x, a: -x, s: y, w: -y })) hold(letter, gap > 25);
      hold('j', frame % 2 === 0);
      return !warden.sprite.isActive;
    });
    return [warden.health, foes.all.length];
  });
  expect(left).toEqual([0, 0]);
  await picture(page, 'won');
});
