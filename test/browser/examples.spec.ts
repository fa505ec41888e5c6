import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { expect } from '@playwright/test';
import { WebSocket } from 'ws';
import { test } from './example-server.js';

/** Unlike CSS, XPath does not reach the inspector's own elements. */
const GAME = 'xpath=//canvas';

const picture = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const pixelAt = (page, x, y) =>
  page.locator(GAME).evaluate((canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data], [x, y]);

/** Takes the game's clock over, and gives the page `keep`, and `until`, which runs frames without drawing them. */
function takeOver() {
  game.loop.stop();
  window.keep = game.scene.scenes[0];
  let time = game.loop.now;
  const next = () => {
    time += 1000 / 60;
    return [time, 1000 / 60];
  };
  window.until = (holds) => {
    for (let frame = 0; !holds(frame); frame++) {
      if (frame > 20_000) throw new Error(`${holds} never held.`);
      game.headlessStep(...next());
      keep.events.emit('prerender');
      keep.cameras.main.preRender();
    }
  };
  window.draw = () => game.step(...next());
}

test('Phaser: the patroller turns at a ledge, the huntress lands a hit, and the player can win', async ({
  page,
  serve,
}) => {
  await page.goto((await serve('phaser')).url);
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.foes?.all.length > 0);
  await page.evaluate(takeOver);
  const run = (frames) => page.evaluate((count) => until((frame) => frame === count), frames);
  const look = async (name) => {
    await page.evaluate(() => draw());
    await picture(page, name);
  };
  // From a fresh start, every run is the same.
  await page.keyboard.press('KeyR');
  await run(2);

  await test.step('the patroller', async () => {
    const turns = await page.evaluate(() => {
      const { sprite, brain } = keep.foes.all[0];
      return [-1, 1].map((facing) => {
        until(() => brain.body.facing === facing);
        return { left: sprite.body.left / 48, right: sprite.body.right / 48, feet: sprite.y / 48 };
      });
    });
    // Its platform runs from 11 to 18, with its top at 11.
    expect(turns[0].right).toBeCloseTo(18, 1);
    expect(turns[1].left).toBeCloseTo(11, 1);
    for (const { feet } of turns) expect(feet).toBeCloseTo(11);
    expect(await page.evaluate(() => keep.foes.all.map(({ health }) => health))).toEqual([3, 3, 5, 10, 3]);
    await look('patrol');
  });

  await test.step('the imp comes down and hits him with a pot, and again after a load', async () => {
    await page.evaluate(() => {
      keep.player.body.reset(42 * 48, 15 * 48);
      until(() => keep.foes.all.at(-1).brain.telegraph === 'pot');
    });
    await page.keyboard.press('KeyK');
    await run(8);
    await look('imp');
    await page.evaluate(() => until(() => keep.player.health === 9));
    await page.keyboard.press('KeyL');
    await run(3);
    expect(await page.evaluate(() => [keep.player.health, keep.foes.all.at(-1).brain.telegraph])).toEqual([10, 'pot']);
    await page.evaluate(() => until((frame) => frame === 70));
    expect(await page.evaluate(() => keep.player.health)).toBe(9);
    await page.keyboard.press('KeyR');
    await run(2);
    await page.evaluate(() => keep.foes.all.find(({ kind }) => kind === 'imp').hurt(3));
  });

  await test.step('the player runs and jumps to the gate, which shuts', async () => {
    await page.keyboard.down('KeyD');
    for (let leaps = 0; await page.evaluate(() => !keep.isShutIn); leaps++) {
      expect(leaps).toBeLessThan(30);
      await page.keyboard.press('Space');
      await page.evaluate(() => until((frame) => frame === 55 || keep.isShutIn));
    }
    await page.keyboard.up('KeyD');
    await run(1);
    expect(await page.evaluate(() => keep.boss.brain.body.wallToward(-1))).toBe(45);
  });

  await test.step('the huntress hurts him with each of her attacks', async () => {
    await page.evaluate(() => {
      const { player, boss, foes } = keep;
      const { onHit } = foes.options;
      window.lost = {};
      foes.options.onHit = (hit) => {
        player.health = 7;
        const landed = onHit(hit);
        if (landed) lost[hit.attack] = 7 - player.health;
        return landed;
      };
      until(() => lost.floorDash && lost.airDash);
      boss.hurt(5);
    });
    await look('dash');
    await page.evaluate(() =>
      until(() => keep.foes.all.some(({ kind }) => kind === 'barb') && keep.boss.brain.attack === 'silk'),
    );
    await look('silk');
    await page.evaluate(() => until(() => lost.sword && lost.silk && lost.barb));
    expect(await page.evaluate(() => lost)).toMatchObject({ floorDash: 1, airDash: 1, sword: 1, silk: 1, barb: 1 });
  });

  await test.step('he slashes her to death', async () => {
    for (let slashes = 0; await page.evaluate(() => keep.boss.health > 0); slashes++) {
      expect(slashes).toBeLessThan(60);
      await page.evaluate(() => {
        const { player, boss } = keep;
        const ahead = () => ((boss.sprite.x - player.x) * player.facing) / 48;
        until(() => boss.hurtbox && player.swing > 3 && player.since.hurt > 0.2 && ahead() > 0 && ahead() < 3);
      });
      await page.keyboard.press('KeyJ');
      await run(4);
    }
    await look('won');
    expect(await page.evaluate(() => keep.overlay.banner.text)).toContain('The huntress is beaten');
  });

  await test.step('the inspector has made room for itself, and shows whom the player clicks on', async () => {
    const spot = await page.evaluate(() => {
      game.scale.step(0, 1000);
      const { left, top, width } = game.canvas.getBoundingClientRect();
      const { x, y } = keep.boss.sprite.getCenter();
      const { scrollX, scrollY } = keep.cameras.main;
      const scale = width / game.scale.width;
      return { width, x: left + (x - scrollX) * scale, y: top + (y - scrollY) * scale };
    });
    expect(spot.width).toBeCloseTo(580, 0);
    await page.mouse.click(spot.x, spot.y);
    await expect(page.getByRole('button', { name: 'dead', exact: true })).toHaveAttribute('aria-current', 'true');
    await expect(page.getByRole('list', { name: 'Reasons' })).toContainText('as slain');
    await look('inspected');
  });
});

test('canvas: the wasp hunts the pointer, takes aim and stings', async ({ page, serve }) => {
  await page.goto((await serve('canvas')).url);
  await page.waitForFunction(() => window.brains);
  await page.evaluate(() => {
    window.entered = [];
    brains[0].trace(({ event, name }) => event === 'enter' && entered.push(name));
  });
  await page.mouse.move(300, 250);
  expect(await page.evaluate(() => brains[0].body.lantern)).toEqual({ x: 300, y: 250 });
  await page.waitForFunction(() => entered.join().includes('aim,dart,gloat'));
  await expect(page.locator('xpath=//output')).not.toHaveText('0');
  await page.waitForFunction(() => brains[0].telegraph);
  await picture(page, 'wasp');
  // The lantern's core, whenever the wasp is not over it.
  await expect.poll(() => pixelAt(page, 300, 250)).toEqual([0xee, 0xf0, 0xe6, 255]);
});

test('server: keys go up and views come down, and nothing that a client does stops it', async ({ page, serve }) => {
  const { url, child } = await serve('server');
  const { origin, host } = new URL(url);
  const views = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => views.push(...[JSON.parse(payload).view ?? []].flat())),
  );
  await page.goto(url);
  await expect(page.locator('output')).toHaveText('Connected');
  await page.keyboard.down('KeyA');
  await expect.poll(() => views.some(({ actors }) => actors[0].x < 5)).toBe(true);
  await page.keyboard.up('KeyA');
  await page.keyboard.press('Space');
  await expect.poll(() => views.some(({ actors }) => actors[0].y < 15)).toBe(true);
  await picture(page, 'duel');
  // The floor's edge, which the page can only know of from the server.
  await expect.poll(() => pixelAt(page, 4, 772)).toEqual([0x3a, 0x80, 0x78, 255]);

  const connect = async () => {
    const socket = new WebSocket(`ws://${host}`, { origin });
    await once(socket, 'open');
    return socket;
  };
  for (const [message, code] of [
    ['{', 1008],
    ['null', 1008],
    ['["fly"]', 1008],
    [Buffer.from([255, 0]), 1008],
    [' '.repeat(2000), 1009],
  ]) {
    const socket = await connect();
    socket.send(message);
    expect((await once(socket, 'close'))[0]).toBe(code);
  }
  (await connect()).terminate();

  const [response] = await once(get(url, { headers: { host: 'elsewhere.test' } }), 'response');
  expect(response.resume().statusCode).toBe(403);
  const otherSite = createServer((_request, answer) => answer.end('another site')).listen(0, '127.0.0.1');
  await once(otherSite, 'listening');
  const otherPage = await page.context().newPage();
  await otherPage.goto(`http://127.0.0.1:${otherSite.address().port}`);
  const outcome = await otherPage.evaluate(
    (address) =>
      new Promise((resolve) =>
        Object.assign(new WebSocket(address), { onopen: () => resolve('let in'), onerror: () => resolve('refused') }),
      ),
    `ws://${host}`,
  );
  await otherPage.close();
  otherSite.close();
  expect(outcome).toBe('refused');

  const seen = views.length;
  await expect.poll(() => views.length).toBeGreaterThan(seen + 10);
  child.kill();
  await expect(page.locator('output')).toContainText('Disconnected');
});
