// Plays the top-down example of `arcadeFoes`, and the example that draws a whole world. examples.spec.ts plays the platformer.
import { expect } from '@playwright/test';
import { test } from './example-server.js';

/** Takes the game's clock over, and gives the page `scene`, and `until`, which runs frames without drawing them. */
function takeOver() {
  game.loop.stop();
  window.scene = game.scene.scenes[0];
  let time = game.loop.now;
  const next = () => {
    time += 1000 / 60;
    return [time, 1000 / 60 + 1e-9];
  };
  window.until = (holds) => {
    for (let frame = 0; !holds(frame); frame++) {
      if (frame > 20_000) throw new Error(`${holds} never held.`);
      game.headlessStep(...next());
    }
  };
  window.draw = () => game.step(...next());
}

async function open(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.banner);
  await page.evaluate(takeOver);
  const run = (frames) => page.evaluate((count) => until((frame) => frame === count), frames);
  const tap = async (key, frames) => {
    await page.keyboard.down(key);
    await run(frames);
    await page.keyboard.up(key);
  };
  const look = async (name) => {
    await page.evaluate(() => draw());
    await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  };
  // From a fresh start, every run is the same.
  await tap('KeyR', 2);
  return { run, tap, look };
}

test('reef: the shell blocks, the shield parries and reflects, and the diver can win', async ({ page, serve }) => {
  const { run, tap, look } = await open(page, (await serve('phaser-reef')).url);
  const healths = () => page.evaluate(() => ({ diver: scene.diver.health, crab: scene.boss.health }));
  const stabCrab = async () => {
    await page.evaluate(() => {
      scene.diver.setPosition(scene.boss.sprite.x, scene.boss.sprite.y + 60);
    });
    await tap('KeyJ', 16);
  };

  await test.step('the shell blocks the trident', async () => {
    await stabCrab();
    expect(await healths()).toEqual({ diver: 6, crab: 24 });
    expect(await page.evaluate(() => scene.children.list.map(({ text }) => text))).toContain('blocked');
    await tap('KeyS', 40);
    await tap('KeyW', 2);
  });

  await test.step("bullets leave on the animation's fifth frame, and the shield sends them back", async () => {
    const shown = await page.evaluate(() => {
      until(() => scene.boss.brain.is('spines') && scene.boss.clip.time < 0.1);
      scene.boss.body.clearBullets();
      until(() => scene.foes.bullets().count > 0);
      const { texture, frame } = scene.boss.sprite;
      until(() => scene.foes.bullets().y.some((y) => y > scene.diver.y - 50));
      scene.diver.health = 6;
      return [texture.key, frame.name];
    });
    expect(shown).toEqual(['crab-spit', 4]);
    await tap('KeyK', 14);
    await look('reflected');
    expect(await page.evaluate(() => scene.foes.bullets().styles.map(({ team }) => team))).toContain('hero');
    await page.evaluate(() => until(() => scene.boss.health < 24));
  });

  await test.step('a parried claw dazes the crab, which the trident then hurts', async () => {
    for (let parries = 0; (await healths()).crab > 0; parries++) {
      expect(parries).toBeLessThan(8);
      await page.evaluate(() => {
        scene.diver.setPosition(scene.boss.sprite.x, 400);
        until((frame) => {
          scene.diver.health = 6;
          return frame > 60 && scene.foes.all.some(({ brain }) => brain.states.includes('lunge'));
        });
      });
      if (parries === 0) await look('lunge');
      await tap('KeyK', 24);
      expect(await page.evaluate(() => scene.boss.sprite.anims.getName())).toBe('crab-dazed');
      const before = (await healths()).crab;
      for (let stabs = 0; stabs < 6; stabs++) await stabCrab();
      expect((await healths()).crab).toBe(Math.max(before - 12, 0));
    }
    await run(60);
    await look('won');
    expect(await page.evaluate(() => [scene.banner.text, scene.foes.bullets().count])).toEqual([
      expect.stringContaining('The crab is beaten'),
      0,
    ]);
  });

  await test.step('after a restart, a diver who does nothing loses', async () => {
    await tap('KeyR', 2);
    expect(await healths()).toEqual({ diver: 6, crab: 24 });
    await page.evaluate(() => until(() => scene.banner.text.includes('The crab has won')));
  });
});

test('world: keys play the very fight that the scene does without Phaser, and sprites show it', async ({
  page,
  serve,
}) => {
  const { run, tap, look } = await open(page, (await serve('phaser-world')).url);
  const hero = () =>
    page.evaluate(() => {
      const { x, y, flipX, texture } = scene.sprites.get(world.hero.id);
      return { x: x / 40 - world.hero.x, y: y / 40 - world.hero.y, flipX, key: texture.key };
    });
  const inPlace = { x: expect.closeTo(0), y: expect.closeTo(0) };
  const firstTick = await page.evaluate(() => world.tick);
  await tap('KeyD', 30);
  expect(await hero()).toEqual({ ...inPlace, flipX: false, key: 'hero-run' });
  await tap('KeyA', 5);
  await tap('Space', 10);
  expect(await hero()).toEqual({ ...inPlace, flipX: true, key: 'hero-jump' });
  await page.evaluate(() => until(() => world.view().bullets.count > 0));
  expect(await page.evaluate(() => [...scene.sprites.values()].map(({ texture }) => texture.key))).toContain(
    'moth-flare',
  );

  const hashes = await page.evaluate(async (idleTicks) => {
    const bare = await world.scene.start();
    for (const [ticks, input] of [
      [idleTicks, {}],
      [30, { right: true }],
      [5, { left: true }],
      [10, { jump: true }],
    ])
      for (let i = 0; i < ticks; i++) bare.step(input);
    while (bare.tick < world.tick) bare.step();
    return [bare.hash(), world.hash()];
  }, firstTick);
  expect(hashes[0]).toBe(hashes[1]);
  await run(20);
  await look('bullets');

  await page.evaluate(() => {
    for (const actor of world.actors.slice(1)) actor.hurt({ attack: 'slash', damage: 100 });
    until(() => scene.sprites.size === 2);
  });
  expect(await page.evaluate(() => scene.banner.text)).toContain('You have won');
  await tap('KeyR', 2);
  expect(await page.evaluate(() => [scene.sprites.size, scene.banner.text])).toEqual([4, '']);
});
