import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { tempProject } from '../support/command.js';
import { checkedInNode, downloadReplay, healthOf, inputsOf, test, waitTicks } from './page.js';

/** A scene of 21 by 12 tiles, seen from above, with a boss that stands at (10.5, 5.5). */
function sceneWith(boss, options = '') {
  const rows = Array.from({ length: 12 }, () => '.'.repeat(21));
  rows[5] = '..........B..........';
  rows[10] = options.includes('otherHeroes') ? '..@...............&..' : '..@..................';
  return `
    import { topDownHero } from 'foekit/bestiary';
    import { creature, scene } from 'foekit/world';
    const boss = creature({ name: 'boss', boss: true, width: 1, height: 1, health: 50, ${boss} });
    export default scene({
      name: 'yard', perspective: 'top-down', hero: topDownHero, cast: { B: boss }, level: \`${rows.join('\n')}\`, ${options}
    });`;
}

let project;
test.beforeEach(() => {
  project = tempProject();
});
test.afterEach(() => rmSync(project.folder, { recursive: true }));

function openScene(open, source) {
  project.write('yard.ts', source);
  return open('yard.ts', { cwd: project.folder });
}

function consoleErrorsOf(page) {
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

/** The colours that the page shows at some points of the yard, as [red, green, blue]. */
async function coloursAt(page, points) {
  await page.evaluate(() => {
    window.isWatched = true;
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  const picture = await page.screenshot({ clip: await page.locator('.canvas').boundingBox() });
  return page.evaluate(
    async ([bytes, wanted]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${bytes}`)).blob());
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      const scale = Math.min(width / 22.5, height / 12);
      return wanted.map(([x, y]) => [
        ...context.getImageData(width / 2 + (x - 10.5) * scale, height / 2 + (y - 6) * scale, 1, 1).data.slice(0, 3),
      ]);
    },
    [picture.toString('base64'), points],
  );
}

test("a scene's keys and buttons win over the defaults and the shortcuts, and the legend shows them", async ({
  page,
  open,
}) => {
  await openScene(open, sceneWith('', `keys: { roll: 'KeyR', slash: 'ControlLeft' }, buttons: { roll: 'MouseLeft' }`));
  await expect(page.locator('footer div', { hasText: 'Roll' })).toHaveText('RollRclick');
  await expect(page.getByRole('button', { name: 'Restart' })).toHaveAttribute('aria-keyshortcuts', 'Backspace');
  for (const keys of ['KeyR', 'KeyK', 'Control+KeyD']) {
    await page.keyboard.press(keys);
    await waitTicks(page, 3);
  }
  await page.locator('.canvas').click();
  await waitTicks(page, 3);
  const controls = (await inputsOf(page)).join(' ').split(' ');
  expect(controls.filter((control) => control === 'roll')).toHaveLength(2);
  expect(controls).toEqual(expect.arrayContaining(['right', 'slash']));

  await page.keyboard.press('Backspace');
  await expect.poll(async () => (await inputsOf(page)).join('')).toBe('');
});

test('each of two heroes has its own keys, gamepad, health and legend', async ({ page, open }) => {
  await page.addInitScript(() => {
    window.pads = [0, 1].map((index) => ({ index, axes: [0, 0, 0, 0], buttons: [] }));
    navigator.getGamepads = () => window.pads;
  });
  await openScene(open, sceneWith('', `otherHeroes: { '&': topDownHero }`));
  await expect(page.getByRole('region', { name: 'Player 1' })).toContainText('MoveADWS');
  await expect(page.getByRole('region', { name: 'Player 2' })).toContainText('Move←→↑↓');
  expect([await healthOf(page, 'player 1'), await healthOf(page, 'player 2')]).toEqual([20, 20]);

  await page.keyboard.down('KeyW');
  await page.keyboard.down('ArrowLeft');
  await page.evaluate(() => {
    window.pads[1].buttons[2] = { pressed: true };
  });
  await waitTicks(page, 20);
  const [, ...held] = JSON.parse(await downloadReplay(page)).inputs.at(-1);
  expect(held).toEqual(['up', ['left', 'slash']]);
});

test('each of two heroes can have its own bot', async ({ page, open }) => {
  await open('examples/twins/twins.ts --bot idle+masher', {}, 'playing');
  await expect(page.getByLabel('Played by')).toHaveValue('idle+masher');
  await waitTicks(page, 30);
  const { inputs } = JSON.parse(await downloadReplay(page));
  expect(inputs.flatMap((run) => run.slice(1, -1))).toEqual([]);
  expect(inputs.flatMap((run) => run.at(-1))).not.toEqual([]);
});

test('the overlay fills round and turned hurtboxes, and not the boxes around them', async ({ page, open }) => {
  const hurtboxes = 'ball: { radius: 2, x: 0 }, bar: { width: 12, height: 1, angle: Math.PI / 4 }';
  await openScene(open, sceneWith(`hurtboxes: { ${hurtboxes} }`));
  const points = { inBall: [9.3, 6.5], pastBall: [8.7, 7.3], onRisingBar: [7.5, 8.5], onFallingBar: [13.5, 8.5] };
  const before = await coloursAt(page, Object.values(points));
  await page.keyboard.press('KeyH');
  const after = await coloursAt(page, Object.values(points));
  expect(Object.keys(points).filter((_, i) => after[i][1] - before[i][1] > 10)).toEqual(['inBall', 'onFallingBar']);
});

test('a hundred thousand bullets are drawn in the colour of harm, and the page still answers', async ({
  page,
  open,
}) => {
  const patterns = `patterns: { wall: { count: 100000, x: 3, bullet: { style: 'ember', radius: 0.3, speed: 0.001 } } }`;
  await openScene(
    open,
    sceneWith(`${patterns}, step: ({ body }) => body.world.tick === 1 && void body.firePattern('wall')`),
  );
  // The bullets' pictures are drawn once, when the first is fired, so pixels must be filled by then.
  await page.evaluate(() => {
    window.isWatched = true;
  });
  await page.keyboard.press('KeyA');
  await waitTicks(page, 10);
  const [[red, green], [redBeside]] = await coloursAt(page, [
    [13.72, 5.5],
    [15, 5.5],
  ]);
  expect({ isRed: red > 150 && red > green + 50, isRedBeside: redBeside > 150 }).toEqual({
    isRed: true,
    isRedBeside: false,
  });
  await page.keyboard.press('KeyP');
  await expect(page.getByRole('status')).toContainText('Paused');
});

test('duellist: the player guards and loses poise, and Node agrees', async ({ page, open }) => {
  const errors = consoleErrorsOf(page);
  await open('duellist --set fencer.health=200 --set duellist.patience=5 --seed 1');
  await expect(page.locator('footer div', { hasText: 'Guard' })).toHaveText('GuardKright click · pad LB');
  await page.keyboard.down('KeyK');
  await page.keyboard.press('KeyH');
  await expect.poll(() => healthOf(page, 'poise')).toBeLessThan(4);
  expect((await checkedInNode(page)).actors[0].health).toBeLessThan(200);
  expect(errors).toEqual([]);
});

test('barrage: the player focuses and fires through bullets, and Node agrees', async ({ page, open }) => {
  const errors = consoleErrorsOf(page);
  await open(
    'barrage --set orrery.health=30 --set orrery.restTime=0 --set orrery.shiftTime=0 --set orrery.windUpTime=0.1',
  );
  await page.keyboard.down('ShiftLeft');
  await page.keyboard.down('KeyZ');
  await expect(page.getByRole('status')).toContainText('Victory');
  expect(await inputsOf(page)).toContain('fire focus');
  expect((await checkedInNode(page)).outcome).toBe('won');
  expect(errors).toEqual([]);
});
