import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { tempProject } from '../support/command.js';
import { downloadReplay, healthOf, inputsOf, test, tickOf, waitTicks } from './page.js';

const CALM = '--set huntress.calm.rest=1000';

test('real keys land hits, and the recording replays in Node with the same hashes', async ({ page, open }) => {
  await open(
    'duel --seed 3 --set hero.health=50 --set huntress.health=40 --set huntress.enrageAt=1 --set huntress.enraged.idle.throwBarb=200',
  );
  await page.keyboard.down('KeyJ');
  for (let round = 0; (await tickOf(page)) < 600 || (await healthOf(page, 'huntress')) === 40; round++) {
    const keys = [round % 4 < 2 ? 'KeyD' : 'ArrowLeft', ['Space', 'KeyK', 'KeyL'][round % 3]];
    for (const key of keys) await page.keyboard.down(key);
    await waitTicks(page, 50);
    for (const key of keys) await page.keyboard.up(key);
  }
  await page.keyboard.press('KeyP');
  await expect(page.getByRole('status')).toContainText('Paused');

  const project = tempProject();
  project.write('r.json', await downloadReplay(page));
  const { checkpoints } = JSON.parse(project.read('r.json'));
  const hitsTaken = 50 - (await healthOf(page, 'hero'));
  expect(project.json('replay r.json')).toMatchObject({
    ok: true,
    ticks: await tickOf(page),
    hash: checkpoints.at(-1).hash,
    hitsTaken,
  });
  // Barbs bob by a sine, which is where JavaScript engines would be most likely to differ.
  expect(JSON.stringify(checkpoints)).toContain('"kind":"barb"');
  rmSync(project.folder, { recursive: true });
});

test('hearts, the bar, both banners and a restart', async ({ page, open }) => {
  await open(`duel ${CALM} --set huntress.health=1 --set hero.health=3 --set hero.invulnerability=0`);
  const lefts = await page
    .locator('.heart')
    .evaluateAll((hearts) => hearts.map((heart) => heart.getBoundingClientRect().left));
  expect(lefts).toHaveLength(3);
  expect(lefts[2] - lefts[1]).toBeCloseTo(lefts[1] - lefts[0], 1);
  await expect(page.locator('.boss .mark')).toHaveAttribute('style', /left: 50%/);

  await page.keyboard.down('KeyD');
  await expect(page.getByRole('status')).toContainText('Defeat');
  await expect(page.locator('.heart.full')).toHaveCount(0);
  await page.keyboard.up('KeyD');
  await page.getByRole('button', { name: 'Fight again' }).click();
  await expect(page.locator('.heart.full')).toHaveCount(3);
  await page.keyboard.down('KeyJ');
  await page.keyboard.down('KeyD');
  await expect(page.getByRole('status')).toContainText('Victory');
});

/** Counts the canvas's pixels by colour, from a real screenshot. */
async function coloursOf(page) {
  await page.evaluate(async () => {
    window.isWatched = true;
    await new Promise(requestAnimationFrame);
    window.isWatched = false;
  });
  const png = (await page.locator('.canvas').screenshot({ style: '.hud, .banner { display: none }' })).toString(
    'base64',
  );
  return page.evaluate(async (data) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = context.getImageData(0, 0, image.width, image.height).data;
    const counts = { light: 0, hero: 0, harm: 0 };
    for (let i = 0; i < pixels.length; i += 4) {
      const [red, green, blue] = pixels.subarray(i, i + 3);
      counts.light += red + green + blue;
      if (red < 110 && green > 190 && blue > 170) counts.hero++;
      if (red > 200 && green < 100) counts.harm++;
    }
    return counts;
  }, png);
}

test('one key shows the boxes, and bullet time dims all but the hero', async ({ page, open }) => {
  await open(`duel ${CALM}`);
  const plain = await coloursOf(page);
  await page.keyboard.press('KeyH');
  await expect(page.getByRole('button', { name: 'Hitboxes' })).toHaveAttribute('aria-pressed', 'true');
  const boxed = await coloursOf(page);
  expect(boxed.hero).toBeGreaterThan(plain.hero + 50);
  expect(boxed.harm).toBeGreaterThan(plain.harm + 30);

  await page.keyboard.press('KeyH');
  await page.keyboard.down('KeyL');
  await waitTicks(page, 40);
  const slowed = await coloursOf(page);
  expect(slowed.light).toBeLessThan(plain.light * 0.75);
  expect(slowed.hero).toBeGreaterThan(plain.hero * 0.6);
  expect(slowed.harm).toBe(0);
});

test('a paused game is not drawn again until its picture changes', async ({ page, open }) => {
  await open(`duel ${CALM}`);
  await page.keyboard.press('KeyA');
  await waitTicks(page, 5);
  await page.keyboard.press('KeyP');
  await expect(page.getByRole('status')).toContainText('Paused');
  await page.evaluate(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    window.drawn = 0;
    WebGL2RenderingContext.prototype.clear = function (mask) {
      window.drawn++;
      clear.call(this, mask);
    };
  });
  const drawnSinceAsked = () =>
    page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const { drawn } = window;
      window.drawn = 0;
      return drawn;
    });
  await drawnSinceAsked();
  for (const change of [
    () => page.keyboard.press('KeyH'),
    () => page.keyboard.press('Period'),
    () => page.keyboard.press('Comma'),
    () => page.setViewportSize({ width: 800, height: 500 }),
  ]) {
    await expect.poll(drawnSinceAsked).toBe(0);
    await change();
    expect(await drawnSinceAsked()).toBeGreaterThan(0);
  }
});

test('the mouse aims, slashes and rolls', async ({ page, open }) => {
  await open(`duel ${CALM}`);
  const { x, y, width, height } = await page.locator('.canvas').boundingBox();
  await page.mouse.click(x + 5, y + height * 0.85);
  await waitTicks(page, 30);
  await page.mouse.click(x + width * 0.2, y + height * 0.2);
  await waitTicks(page, 30);
  await page.mouse.click(x + 100, y + 100, { button: 'right' });
  await waitTicks(page, 5);
  expect(await inputsOf(page)).toEqual(expect.arrayContaining(['aimLeft slash', 'aimUp slash', 'roll']));
});

test('a gamepad plays', async ({ page, open }) => {
  await page.addInitScript(() => {
    window.pad = { index: 0, axes: [0.2, 0, 0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  });
  await open(`duel ${CALM}`);
  await page.evaluate(() => {
    window.pad.axes[0] = 1;
    window.pad.buttons[2].pressed = true;
  });
  await expect.poll(() => healthOf(page, 'huntress')).toBeLessThan(10);
  expect(await inputsOf(page)).toEqual(['right slash']);
});

test('losing focus pauses, and lets go of the keys', async ({ page, open }) => {
  await open(`duel ${CALM}`);
  await page.keyboard.down('KeyA');
  await waitTicks(page, 10);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await expect(page.getByRole('status')).toContainText('Paused');
  await page.keyboard.press('KeyP');
  await waitTicks(page, 10);
  expect(await inputsOf(page)).toEqual(['left', '']);
});

test('sound plays until it is muted', async ({ page, open }) => {
  await page.addInitScript(() => {
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.peaks.push(this.buffer.getChannelData(0).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0));
    };
  });
  await open(`duel ${CALM}`);
  await page.keyboard.down('KeyJ');
  await expect.poll(() => page.evaluate(() => window.peaks[0])).toBeGreaterThan(0.02);
  await page.keyboard.press('KeyM');
  const played = await page.evaluate(() => window.peaks.length);
  await waitTicks(page, 70);
  expect(await page.evaluate(() => window.peaks.length)).toBe(played);
});

test('the address holds the seed and tunables, and a wrong one is shown as text', async ({ page, open }) => {
  await open('duel --set huntress.health=4');
  await page.getByRole('button', { name: 'New seed' }).click();
  await expect(page).toHaveURL(/scene=duel&seed=(?!1&)\d+&huntress.health=4/);
  const seed = await page.locator('.seed').textContent();
  await page.reload();
  await expect(page.locator('.seed')).toHaveText(seed);
  expect(await healthOf(page, 'huntress')).toBe(4);
  await page.goto(`${page.url()}&<b>x</b>=1`);
  await expect(page.getByRole('alert')).toContainText('no tunable "<b>x</b>"');
});
