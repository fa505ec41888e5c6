// A game of the user's own on the timeline: under `foekit play`, and in the user's own Vite app.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createServer } from 'vite';
import { servePlayground } from '../../scripts/serve.mjs';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';
import { test as base, downloadReplay } from './page.js';

const CRYPT = inRoot('examples/phaser-topdown/connect.ts');
const CAVE = inRoot('examples/own-engine/own-engine.ts');
const WINDOWS = [
  [1920, 1080],
  [960, 560],
  [640, 300],
  [420, 800],
  [320, 480],
];

/** `play` serves a game and loads it. The fixture `open` makes any error in the page fail the test. */
const test = base.extend({
  play: async ({ page, open: _ }, use) => {
    const servers = [];
    await use(async (args, options = {}, phase = 'ready') => {
      servers.push(await servePlayground(args, options));
      await page.goto(servers.at(-1).url);
      await expectPhase(page, phase);
    });
    for (const server of servers) server.stop();
  },
});

const bar = (page) => page.getByRole('region', { name: 'Fight' });
const button = (page, name) => page.getByRole('button', { name, exact: true });
/** Unlike CSS, XPath does not reach the inspector's own canvas. */
const canvas = (page) => page.locator('xpath=//body//canvas');
const tickOf = async (page) => Number(await bar(page).getAttribute('data-tick'));
const expectPhase = (page, phase) => expect(bar(page)).toHaveAttribute('data-phase', phase, { timeout: 90_000 });
const waitForTick = (page, tick) => expect.poll(() => tickOf(page), { timeout: 90_000 }).toBeGreaterThanOrEqual(tick);

/** The hash that the timeline shows, once it stands at a tick. */
async function hashAt(page, tick) {
  const place = page.getByRole('region', { name: 'Timeline' }).locator('code');
  await expect(place).toContainText(`tick ${tick} ·`);
  return (await place.textContent()).split(' · ')[1];
}

async function seek(page, tick) {
  const slider = page.getByRole('slider', { name: 'Time' });
  await expect.poll(async () => Number(await slider.getAttribute('max'))).toBeGreaterThanOrEqual(tick);
  await slider.fill(String(tick));
  await slider.blur();
  return hashAt(page, tick);
}

async function pause(page) {
  await page.keyboard.press('KeyP');
  await expectPhase(page, 'paused');
  return tickOf(page);
}

/** At each size of window, the whole canvas is in sight, has its own shape, and is apart from the inspector. */
async function expectUncovered(page) {
  const faults = async () => {
    const { width, height } = page.viewportSize();
    const game = await canvas(page).boundingBox();
    const shape = await canvas(page).evaluate((element) => element.width / element.height);
    const found = [];
    if (game.x < 0 || game.y < 0 || game.x + game.width > width || game.y + game.height > height) found.push('cut off');
    if (Math.abs(game.width / game.height / shape - 1) > 0.02) found.push('stretched');
    if (game.width < 100) found.push('tiny');
    for (const name of ['Fight', 'Timeline', 'Inspector']) {
      const other = await page.getByRole('region', { name }).boundingBox();
      const across = Math.min(game.x + game.width, other.x + other.width) - Math.max(game.x, other.x);
      const down = Math.min(game.y + game.height, other.y + other.height) - Math.max(game.y, other.y);
      if (across > 0.5 && down > 0.5) found.push(`under ${name}`);
    }
    return found;
  };
  const before = page.viewportSize();
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    await expect.poll(faults, { message: `${width} by ${height}` }).toEqual([]);
  }
  await page.setViewportSize(before);
}

/** Plays by hand, rewinds, and plays the same moves on from there. */
async function expectSameFuture(page) {
  await page.keyboard.down('KeyD');
  await waitForTick(page, 30);
  await page.keyboard.press('Space');
  await page.keyboard.up('KeyD');
  const idleFrom = (await tickOf(page)) + 20;
  await waitForTick(page, idleFrom + 150);
  const last = await pause(page);
  const hash = await hashAt(page, last);

  expect(await seek(page, 10)).not.toBe(hash);
  expect(await seek(page, last - 1)).not.toBe(hash);
  await page.keyboard.press('Period');
  expect(await hashAt(page, last)).toBe(hash);

  // These ticks are played anew, as playing on forgets the recorded ones.
  await seek(page, idleFrom);
  await button(page, 'Play on from here').click();
  await waitForTick(page, last);
  await pause(page);
  expect(await seek(page, last)).toBe(hash);
  await expect(page.getByRole('alert')).toHaveCount(0);
}

async function expectReplayAgreesInNode(page, game) {
  const project = tempProject();
  project.write('r.json', await downloadReplay(page));
  const { checkpoints, inputs } = JSON.parse(project.read('r.json'));
  expect(project.json(`replay r.json --scene ${game}`)).toMatchObject({ ok: true, hash: checkpoints.at(-1).hash });
  return inputs;
}

test('the Phaser game rewinds to the same future and picture, replays in Node, and is never covered', async ({
  page,
  play,
}) => {
  await play([CRYPT, '--seed', '3']);
  await page.evaluate(() => Object.assign(window, { isWatched: true }));
  const picture = async () => {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    return canvas(page).screenshot();
  };
  const atStart = await picture();
  await expectSameFuture(page);
  expect((await picture()).equals(atStart)).toBe(false);
  await seek(page, 0);
  expect((await picture()).equals(atStart)).toBe(true);
  await expect(page.getByRole('note')).toHaveCount(0);
  const inputs = await expectReplayAgreesInNode(page, CRYPT);
  expect(new Set(inputs.flatMap(([, ...held]) => held))).toEqual(new Set(['right', 'slash']));
  await expectUncovered(page);
});

test("in the user's own app, #private fields make it rewind by restarting, and the panel says so", async ({
  page,
  open: _,
}) => {
  const root = inRoot('examples/phaser-topdown');
  const main = `import { inspectGame } from 'foekit/inspector';
    import game from './connect.ts';
    window.inspector = await inspectGame(game);`;
  // Here foekit cannot put the singleton's #private fields back between fights, so `start` does, as the manual says.
  const withReset = (code) => `${code.replace('phaserGame({', 'mended({')}
    function mended(options) {
      const start = (...given) => {
        Progress.instance.removeAllListeners().hearts = 5;
        return options.start(...given);
      };
      return phaserGame({ ...options, start });
    }`;
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'error',
    cacheDir: inRoot('node_modules/.cache/own-game-test'),
    optimizeDeps: { include: ['phaser'] },
    server: { host: '127.0.0.1', port: 0 },
    plugins: [
      {
        name: 'inspected',
        load: (id) => (id === `${root}/main.ts` ? main : undefined),
        transform: (code, id) => (id === `${root}/connect.ts` ? withReset(code) : undefined),
      },
    ],
  });
  await server.listen();
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expectPhase(page, 'ready');
    await expect(page.getByRole('note')).toContainText(/by restarting it and replaying.*#private fields/);
    await expectSameFuture(page);
    await expect(page.locator('#game > canvas')).toHaveCount(1);
    await expectUncovered(page);
    await page.addStyleTag({ content: '#game { flex: none; width: 100vw; height: 100vh }' });
    await expectUncovered(page);
    await page.evaluate(() => inspector.unmount());
    await expect(page.locator('canvas, foekit-area')).toHaveCount(0);
    expect(await page.evaluate(() => document.body.offsetWidth === innerWidth)).toBe(true);
  } finally {
    await server.close();
  }
});

test("a game with its own engine shows the lab's fight, breaks on a state, and restarts when tuned", async ({
  page,
  play,
}) => {
  const { hash } = tempProject().json(`run ${CAVE} --seed 5 --bot average --set windUp=0.8 --seconds 3`);
  await play([CAVE, '--seed', '5', '--bot', 'average', '--set', 'windUp=0.8'], {}, 'playing');
  await waitForTick(page, 150);
  await pause(page);
  expect(await seek(page, 150)).toBe(hash);
  await expect(page.getByRole('region', { name: 'Timeline' }).locator('time')).toHaveText('0:03.00');
  await expectUncovered(page);

  await seek(page, 0);
  await button(page, 'Break on entry to windUp').click();
  await page.getByRole('combobox', { name: 'Played by' }).selectOption('hopper');
  await expectPhase(page, 'stopped');
  await expect(page.getByText('Break: ogre 2 entered windUp')).toBeVisible();
  expect((await expectReplayAgreesInNode(page, CAVE))[0]).toContain('jump');

  await page.getByRole('combobox', { name: 'Played by' }).selectOption('played by you');
  await page.getByRole('tab', { name: 'Tuning' }).click();
  await page.getByRole('textbox', { name: 'ogreHealth' }).fill('7');
  await page.keyboard.press('Enter');
  await expectPhase(page, 'ready');
  await page.getByRole('tab', { name: 'Body' }).click();
  await expect(page.getByRole('row', { name: 'health' })).toContainText('7 of 7');
});

test('a witness of dodge opens at the tick where it begins, and plays to its recorded end', async ({ page, play }) => {
  const project = tempProject();
  project.foekit(`dodge ${CAVE} --witnesses w`);
  const file = `w/${readdirSync(join(project.folder, 'w'))[0]}`;
  const { begins, checkpoints } = JSON.parse(project.read(file));
  expect(begins).toBeGreaterThan(0);
  await play(['--replay', file], { cwd: project.folder }, 'paused');
  await hashAt(page, begins);
  expect(await seek(page, checkpoints.at(-1).tick)).toBe(checkpoints.at(-1).hash);
});

test('a game finds its parent, its assets and the pointer, keeps its own keys, and shows its error', async ({
  page,
  play,
}) => {
  const project = tempProject();
  mkdirSync(join(project.folder, 'public'));
  project.write('public/title.txt', 'The pit');
  project.write('index.html', '<body><div id="holder">Loading</div></body>');
  project.write(
    'pit.ts',
    `import { defineGame } from 'foekit/game';
    let canvas;
    export default defineGame({
      name: 'pit',
      controls: ['parry', 'trip'],
      keys: { parry: 'KeyP' },
      unit: 10,
      start: () => ({
        step({ trip }) {
          if (trip) throw new Error('<b>Tripped</b>');
        },
        actors: () => ['hero', 'foe'].map((team) => ({ id: team, kind: team, team, x: 0, y: 0, width: 9, height: 9, health: 1 })),
        pointAt: () => ({ x: 30, y: 40 }),
        draw() {
          if (canvas) return;
          canvas = Object.assign(document.createElement('canvas'), { width: 3000, height: 500 });
          document.getElementById('holder').append(canvas);
          fetch('title.txt').then(async (response) => canvas.setAttribute('title', await response.text()));
        },
      }),
    });`,
  );
  await play(['pit.ts'], { cwd: project.folder });
  await expect(canvas(page)).toHaveAttribute('title', 'The pit');
  await expectUncovered(page);
  await page.keyboard.press('KeyP');
  await waitForTick(page, 10);
  await canvas(page).click();
  await waitForTick(page, (await tickOf(page)) + 20);
  await page.keyboard.press('Escape');
  await expectPhase(page, 'paused');
  const held = JSON.parse(await downloadReplay(page)).inputs.flatMap(([, ...controls]) => controls);
  expect(held).toEqual(['parry', { x: 3, y: 4 }]);

  await page.keyboard.press('KeyJ');
  await expectPhase(page, 'failed');
  await expect(page.getByRole('alert')).toContainText('<b>Tripped</b>');
  project.edit('pit.ts', "name: 'pit'", "name: 'well'");
  await expect(bar(page)).toContainText('well');
});

test('the playground offers the bots that a scene declares, and starts with one', async ({ page, open }) => {
  const project = tempProject();
  project.foekit('init');
  project.edit(
    'my-boss.ts',
    'export default scene({',
    'export default scene({ bots: { hopper: () => () => ({ jump: true }) },',
  );
  await open('my-boss.ts --bot hopper', { cwd: project.folder }, 'playing');
  const chooser = page.getByRole('combobox', { name: 'Played by' });
  await expect(chooser).toHaveValue('hopper');
  await expect(chooser.locator('option')).toHaveText('you idle random masher novice average expert hopper'.split(' '));
  await expect(page.locator('.stage')).not.toHaveAttribute('data-tick', '0');
  expect(JSON.parse(await downloadReplay(page)).inputs).toEqual([[expect.any(Number), 'jump']]);
});
