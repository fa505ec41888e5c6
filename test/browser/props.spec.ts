import { expect } from '@playwright/test';
import { crates, dungeon } from '../../dist/scenes/index.js';
import { playReplay } from '../../dist/world/index.js';
import { downloadReplay, test, tickOf, waitTicks } from './page.ts';

/** The crates' room is shown whole: centred, on the bottom edge, with 0.75 tiles of wall on each side. */
async function onPage(page, x, y) {
  const box = await page.locator('.stage').boundingBox();
  const scale = Math.min(box.width / 35.5, box.height / 19);
  return [box.x + box.width / 2 + (x - 17) * scale, box.y + box.height - (19 - y) * scale];
}

/** What the page has recorded so far, once Node has replayed it to the same hashes. */
async function recorded(page, scene) {
  const replay = JSON.parse(await downloadReplay(page));
  expect(await playReplay(scene, replay)).toMatchObject({ ok: true });
  const states = replay.checkpoints.flatMap(({ state }) => state ?? []);
  const lightest = states.map(({ physics }) => physics.props.find(({ set }) => set.mass === 1));
  return { inputs: replay.inputs.flat(), states, lightest };
}

for (const button of ['left', 'right']) {
  test(`the ${button} button drags a crate, and throws it from outside the window`, async ({ page, open }) => {
    await open('crates --set pointer.throw=0.1');
    await page.mouse.move(...(await onPage(page, 14.5, 10)));
    await page.mouse.down({ button });
    await page.mouse.move(...(await onPage(page, 26, 3)), { steps: 4 });
    await waitTicks(page, 90);
    // The flick and the release come between two frames, however slowly this machine draws.
    const frame = await page.evaluateHandle(() => {
      const [original, waiting] = [window.requestAnimationFrame, []];
      window.requestAnimationFrame = (next) => waiting.push(next);
      const goOn = () => {
        window.requestAnimationFrame = original;
        for (const next of waiting) requestAnimationFrame(next);
      };
      return new Promise((resolve) => original(() => resolve(goOn)));
    });
    await page.mouse.move(-40, (await onPage(page, 0, 3))[1]);
    await page.mouse.up({ button });
    await frame.evaluate((goOn) => goOn());
    await waitTicks(page, 70);

    const { inputs, lightest } = await recorded(page, crates);
    expect(lightest).toContainEqual(
      expect.objectContaining({ mode: 'kinematic', x: expect.closeTo(26, 0), y: expect.closeTo(3, 0) }),
    );
    expect(lightest.at(-1).mode).toBe('dynamic');
    expect(lightest.at(-1).x).toBeLessThan(19);
    expect(inputs.filter((control) => control === 'slash' || control === 'roll')).toEqual([]);
  });
}

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('a finger carries a crate, which falls when it is let go', async ({ page, open }) => {
    await open('crates');
    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...place) => {
      const [x, y] = await onPage(page, ...place);
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: place.length > 0 ? [{ x, y }] : [] });
    };
    await touch('touchStart', 14.5, 10);
    await touch('touchMove', 30.5, 3);
    await waitTicks(page, 40);
    await touch('touchEnd');
    await waitTicks(page, 60);
    const { lightest } = await recorded(page, crates);
    expect(lightest.at(-1)).toMatchObject({ mode: 'dynamic', x: expect.closeTo(30.5, 0), y: expect.closeTo(5, 0) });
  });
});

test('the hero shatters a block, and the switches and the ball are replayed', async ({ page, open }) => {
  await open('crates');
  await page.keyboard.down('KeyA');
  await waitTicks(page, 40);
  await page.keyboard.up('KeyA');
  await page.getByLabel('view').selectOption('top-down');
  await page.getByLabel('hero.pushes').uncheck();
  await page.keyboard.press('KeyF');
  await waitTicks(page, 10);
  const { states } = await recorded(page, crates);
  expect(Math.max(...states.map(({ physics }) => physics.props.filter(({ piece }) => piece).length))).toBe(36);
  expect(states.at(-1).perspective).toBe('top-down');
  expect(states.at(-1).physics.props.map(({ kind }) => kind)).toContain('ball');
});

test('a dungeon is made step by step, fits the window, and starts cleanly when asked for in the middle', async ({
  page,
  open,
}) => {
  await open('dungeon', {}, 'planning');
  const maker = page.locator('.map-maker');
  await expect(maker).toHaveAttribute('data-step', 'cull');
  await page.getByLabel('rooms').fill('40');
  const order = await maker.evaluate(
    (element) =>
      new Promise((resolve) => {
        const seen = [];
        const look = () => {
          const { step } = element.dataset;
          if (step !== seen.at(-1) && (seen.length > 0 || step === 'scatter')) seen.push(step);
          if (seen.at(-1) === 'done') resolve(seen);
          else requestAnimationFrame(look);
        };
        look();
      }),
  );
  expect(order).toEqual(['scatter', 'cull', 'link', 'carve', 'done']);
  expect((await maker.locator('.rooms').getAttribute('d')).match(/M/g)).toHaveLength(40);

  for (const size of [
    { width: 1280, height: 720 },
    { width: 600, height: 900 },
  ]) {
    await page.setViewportSize(size);
    const [stage, map] = await Promise.all(['.stage', '.walls'].map((part) => page.locator(part).boundingBox()));
    expect(map.x + map.width / 2).toBeCloseTo(stage.x + stage.width / 2, -1);
    expect(map.y + map.height / 2).toBeCloseTo(stage.y + stage.height / 2, -1);
    const filled = Math.max(map.width / stage.width, map.height / stage.height);
    expect(filled).toBeGreaterThan(0.7);
    expect(filled).toBeLessThan(1);
  }
});

test('options that cannot work keep the last map, and say why', async ({ page, open }) => {
  await open('dungeon --set rooms=100 --set cull=0.8', {}, 'planning');
  await page.getByLabel('scatter').selectOption('physics');
  await expect(page.getByRole('alert')).toContainText('200');
  await expect(page.getByLabel('scatter')).toHaveValue('grid');
});

test('the player goes in, saves, and continues after a reload', async ({ page, open }) => {
  await open('dungeon', {}, 'planning');
  await expect(page.getByRole('button', { name: 'Continue' })).toBeDisabled();
  await page.getByRole('button', { name: 'Go in' }).click();
  await expect(page.getByText('Floor 1 of 3')).toBeVisible();
  await page.keyboard.down('KeyS');
  await waitTicks(page, 50);
  await page.keyboard.up('KeyS');
  await page.keyboard.press('KeyP');
  await expect(page.locator('.stage')).toHaveAttribute('data-phase', 'paused');
  await page.getByRole('button', { name: 'Save game' }).click();
  const explored = () => page.getByRole('img', { name: 'Minimap' }).locator('path').first().getAttribute('d');
  const [tick, minimap, before] = [await tickOf(page), await explored(), await recorded(page, dungeon)];

  await page.reload();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.locator('.stage')).toHaveAttribute('data-phase', 'paused');
  expect(await tickOf(page)).toEqual(tick);
  expect(await explored()).toEqual(minimap);
  await page.keyboard.press('KeyD');
  await waitTicks(page, 20);
  expect((await recorded(page, dungeon)).states[0]).toEqual(before.states.at(-1));

  await page.evaluate(() => localStorage.setItem('foekit.save.dungeon', '{"world":'));
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByRole('alert')).toContainText('The saved game does not open');
  await waitTicks(page, 5);
});
