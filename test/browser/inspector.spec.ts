import { expect } from '@playwright/test';
import { duel } from '../../dist/scenes/index.js';
import { playReplay } from '../../dist/world/index.js';
import { tempProject } from '../support/command.js';
import { downloadReplay, drop, healthOf, test, tickOf, waitTicks } from './page.js';

test.use({ viewport: { width: 1100, height: 620 }, permissions: ['clipboard-read', 'clipboard-write'] });

const ENDLESS = '--set hero.health=999';
const button = (page, name) => page.getByRole('button', { name, exact: true });
const timeBar = (page) => page.getByRole('region', { name: 'Timeline' });
const slider = (page) => page.getByRole('slider', { name: 'Time', exact: true });
const details = (page) => page.getByRole('region', { name: 'Details' });
const litStates = (page) => page.locator('.state[aria-current]');
const atTick = (page, tick) => expect(page.locator('.stage')).toHaveAttribute('data-tick', String(tick));
const inPhase = (page, phase) => expect(page.locator('.stage')).toHaveAttribute('data-phase', phase);

async function pause(page) {
  await button(timeBar(page), 'Pause').click();
  await inPhase(page, 'paused');
  return tickOf(page);
}

async function hashAt(page, tick) {
  await slider(page).fill(String(tick));
  await atTick(page, tick);
  await expect(timeBar(page).locator('code')).toContainText(`tick ${tick} `);
  return (await timeBar(page).locator('code').textContent()).split(' ').at(-1);
}

/** Breaks on a state, and plays until then. */
async function runTo(page, state) {
  await button(page, state).click();
  await button(page, 'Break on entry').click();
  await button(page, 'Play').click();
  await expect(timeBar(page)).toContainText(`entered ${state}`);
  await inPhase(page, 'stopped');
}

test('a machine: the lit path, its odds, a running timer, the reason, and a break', async ({ page, open }) => {
  await open(`duel ${ENDLESS} --set huntress.calm.idle.squat=240`);
  await expect(litStates(page)).toHaveText(['idle']);
  await expect(page.locator('.odds', { hasText: 'idle → squat' }).locator('tspan')).toHaveText(['10%', '77%']);
  await runTo(page, 'squat');
  await expect(litStates(page)).toHaveText(['squat']);
  await expect(details(page)).toContainText('0.00 of 0.5 s');
  await expect(page.getByRole('list', { name: 'Reasons' })).toContainText(
    /idle → squat\s*after [\d.]+ s, picked at 77%/,
  );

  const tick = await tickOf(page);
  await page.keyboard.press('KeyJ');
  for (let i = 0; i < 3; i++) await button(page, 'One tick on').click();
  await atTick(page, tick + 3);
  await expect(details(page)).toContainText('0.05 of 0.5 s');
  await page.keyboard.press('Comma');
  await atTick(page, tick + 2);

  await button(page, 'squat').click();
  await runTo(page, 'dashOnFloor');
  await atTick(page, tick + 30);
  await page.getByRole('tab', { name: 'Body' }).click();
  await expect(page.getByRole('row', { name: /^dash/ })).toContainText('open');
  await expect(page.getByRole('row', { name: /^target/ })).toContainText('hero 1');

  await page.getByRole('tab', { name: 'Why' }).click();
  await page
    .getByRole('button', { name: /→ squat/ })
    .first()
    .click();
  await atTick(page, tick);
});

test('goals: a click picks an archer, whose list says who holds what and why the others wait', async ({
  page,
  open,
}) => {
  const project = tempProject();
  project.write(
    'field.txt',
    ['#'.repeat(20), ...['', '', '..@......A', '', ''].map((row) => `#${row.padEnd(18, '.')}#`), '#'.repeat(20)].join(
      '\n',
    ),
  );
  await open(`archer --level field.txt ${ENDLESS} --set timeOfDay=night --set localDifficulty=0`, {
    cwd: project.folder,
  });
  await page.getByLabel('Actor').selectOption('hero 1');
  await expect(button(page, 'quiver')).toHaveCount(0);
  const { x, y, width, height } = await page.locator('.canvas').boundingBox();
  await page.mouse.click(x + width / 2 + 8, y + height / 2 - 12);
  await expect(page.getByLabel('Actor')).toHaveValue('2');
  await inPhase(page, 'ready');

  const goal = (name) =>
    page
      .getByRole('listitem')
      .filter({ has: page.getByText(name, { exact: true }) })
      .first();
  await goal('bow').click();
  await button(page, 'Break on entry').click();
  await button(page, 'Play').click();
  await expect(timeBar(page)).toContainText('entered bow');
  await expect(goal('bow')).toHaveAttribute('aria-current', 'true');
  await expect(page.locator('.chip.lit')).toHaveText(['target: targetHero', 'move: bow', 'look: bow']);
  await expect(goal('stroll')).toContainText('bow holds move');
  await expect(goal('retaliate')).toContainText('needs “was hurt”');
  await button(page, 'One tick on').click();
  await page.getByRole('tab', { name: 'Body' }).click();
  await expect(page.getByRole('table', { name: 'Memory' }).getByRole('row', { name: /^seesTarget/ })).toContainText(
    'true',
  );
  await expect(page.getByRole('table', { name: 'Senses and path' })).toContainText('target');
});

test('rewinding and playing on with the same inputs gives the same hash, and with others another', async ({
  page,
  open,
}) => {
  await open(`duel ${ENDLESS} --set huntress.health=999 --seed 3`);
  const playOnTo = async (tick) => {
    await button(page, 'Play on from here').click();
    await waitTicks(page, tick - (await tickOf(page)) + 1);
    await pause(page);
    await expect(timeBar(page).locator('code')).toBeVisible();
    return hashAt(page, tick);
  };
  await page.getByLabel('Speed').selectOption('4');
  await button(page, 'Play').click();
  await waitTicks(page, 280);
  const end = await pause(page);
  const hash = await hashAt(page, 270);

  await page.getByLabel('Zoom').selectOption('all');
  const tracks = await timeBar(page).locator('canvas').boundingBox();
  await page.mouse.move(tracks.x + tracks.width * 0.7, tracks.y + 25);
  await page.mouse.down();
  await page.mouse.move(tracks.x + tracks.width * 0.19, tracks.y + 25, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => Math.abs((await tickOf(page)) - end * 0.2)).toBeLessThan(4);
  await hashAt(page, 50);
  expect(await playOnTo(270)).toBe(hash);

  await hashAt(page, 50);
  await page.keyboard.down('KeyA');
  await waitTicks(page, 230);
  await pause(page);
  await page.keyboard.up('KeyA');
  const byHand = await hashAt(page, 270);

  await hashAt(page, 50);
  await page.getByLabel('Played by').selectOption('masher');
  await waitTicks(page, 230);
  await pause(page);
  expect(new Set([hash, byHand, await hashAt(page, 270)]).size).toBe(3);
  expect(await playReplay(duel, JSON.parse(await downloadReplay(page)))).toMatchObject({ ok: true });
});

test('tuning is live, is copied out, refuses what cannot be, and replays exactly', async ({ page, open }) => {
  await open(`duel ${ENDLESS} --set huntress.health=999 --bot random`, {}, 'playing');
  await page.getByRole('tab', { name: 'Tuning' }).click();
  await page.getByLabel('huntress.squatTime slider').fill('0.9');
  await page.getByLabel('Find a tunable').fill('health');
  const health = page.getByRole('textbox', { name: 'huntress.health', exact: true });
  await health.fill('-4');
  await health.press('Enter');
  await expect(page.getByRole('alert')).toContainText('health');
  await health.fill('');
  await health.pressSequentially('4', { delay: 200 });
  await health.press('Enter');
  await expect.poll(() => healthOf(page, 'huntress')).toBeLessThanOrEqual(4);

  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await button(page, 'Copy flags').click();
  await expect.poll(clipboard).toBe('--set hero.health=999 --set huntress.squatTime=0.9 --set huntress.health=4');
  await button(page, 'Copy code').click();
  await expect.poll(clipboard).toBe('set: { hero: { health: 999 }, huntress: { squatTime: 0.9, health: 4 } }');
  await expect(page).toHaveURL(/huntress.health=4&huntress.squatTime=0.9/);
  const replay = JSON.parse(await downloadReplay(page));
  expect(replay.edits.map(([, { set }]) => set)).toEqual([{ 'huntress.squatTime': 0.9 }, { 'huntress.health': 4 }]);
  expect(await playReplay(duel, replay)).toMatchObject({ ok: true });
});

test('a file edited on disk changes the running boss, and a broken edit loses nothing', async ({ page, open }) => {
  const project = tempProject();
  project.foekit('init');
  project.edit('my-boss.ts', 'crouch: 50, cast: 50', 'crouch: 50, cast: 0');
  const edit = (from, to) => project.edit('my-boss.ts', from, to);
  const lineOf = (text) =>
    project
      .read('my-boss.ts')
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1;
  const report = page.locator('.report');
  await open(`my-boss.ts ${ENDLESS}`, { cwd: project.folder });
  await runTo(page, 'crouch');
  const tick = await tickOf(page);
  const hash = await hashAt(page, tick);

  edit('health: 12', 'health: 12,,');
  await expect(report).toContainText(`my-boss.ts:${lineOf('12,,')}:`);
  edit('health: 12,,', 'health: 12');
  edit('seconds: 1.2', 'seconds: -1');
  await expect(report).toContainText(`at my-boss.ts:${lineOf('seconds: -1')}`);
  edit('seconds: -1', 'seconds: 1.2');
  edit("to: 'charge'", "to: 'chrage'");
  await expect(report).toContainText(`Did you mean "charge"?\nat my-boss.ts:${lineOf('chrage')}`);
  expect(await hashAt(page, tick)).toBe(hash);
  await button(page, 'One tick on').click();
  await atTick(page, tick + 1);

  edit("to: 'chrage'", "to: 'stomp'");
  edit('health: 12', 'health: 20');
  await expect.poll(() => healthOf(page, 'warden')).toBe(20);
  await expect(report).toHaveCount(0);
  await expect(details(page)).toContainText(/0.02 of 0.6 s.*→ stomp/);
  await runTo(page, 'stomp');
  await atTick(page, tick + 36);

  project.write(
    'my-boss.ts',
    project.read('my-boss.ts').replaceAll("'stomp'", "'slam'").replace('stomp: {', 'slam: {'),
  );
  await expect(report).toContainText('warden 2 was in stomp, which is gone from there. It is now in idle.');

  edit('update: faceHero', 'update: ({ body }) => body.sulk()');
  await expect(report).toHaveCount(0);
  await button(page, 'One tick on').click();
  await inPhase(page, 'failed');
  await expect(report).toContainText(`at my-boss.ts:${lineOf('sulk')}`);
  edit('body.sulk()', 'body.move(0)');
  await inPhase(page, 'paused');
  expect(await hashAt(page, tick)).toBe(hash);
  await hashAt(page, tick + 37);
  await button(page, 'Play').click();
  await expect.poll(() => tickOf(page)).toBeGreaterThan(tick + 45);
  project.write('r.json', await downloadReplay(page));
  expect(project.json('replay r.json').ok).toBe(true);
});

test('saves and replays go out and come back, a divergence is marked, and a corrupt file loses nothing', async ({
  page,
  open,
}) => {
  const project = tempProject();
  const { hash } = project.json(`run duel ${ENDLESS} --bot random --seconds 4 --record r.json`);
  project.json('run patrol --seconds 1 --save patrol.json');
  await open('--replay r.json', { cwd: project.folder }, 'paused');
  await expect(slider(page)).toHaveAttribute('max', '240');
  await page.keyboard.press('KeyP');
  await waitTicks(page, 10);
  expect(await hashAt(page, 240)).toBe(hash);
  const middle = await hashAt(page, 100);
  const save = await downloadReplay(page, 'Get save');
  const replay = await downloadReplay(page);
  expect(JSON.parse(replay)).toEqual(JSON.parse(project.read('r.json')));

  await drop(page, { '<i>cut.json': replay.slice(0, 5000) });
  await expect(page.getByRole('alert').first()).toContainText('<i>cut.json does not open');
  await expect(page.getByRole('alert').first()).toContainText('it is cut off before its end');
  await drop(page, { 'newer.json': JSON.stringify({ ...JSON.parse(save), version: 3 }) });
  await expect(page.getByRole('alert').first()).toContainText('Update foekit');
  await drop(page, { 'theirs.json': JSON.stringify({ ...JSON.parse(save), scene: 'keep' }) });
  await expect(page.getByRole('alert').first()).toContainText('it is of the scene "keep", not "duel"');
  await drop(page, { 'holed.json': JSON.stringify({ ...JSON.parse(replay), inputs: [] }) });
  await expect(page.getByRole('alert').first()).toContainText('Part of it is missing');
  await atTick(page, 100);
  expect(await hashAt(page, 240)).toBe(hash);

  await drop(page, { 'other.json': JSON.stringify({ ...JSON.parse(replay), inputs: [[240, 'left']] }) });
  await expect(page.getByRole('alert').first()).toContainText('The replay differs at tick 60');
  await page.getByRole('button', { name: /^divergence at 0:01.00/ }).click();
  await atTick(page, 60);

  await drop(page, { 'patrol.json': project.read('patrol.json') });
  await expect(page).toHaveURL(/scene=patrol/);
  await expect(page.getByLabel('Actor')).toContainText('patroller');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 's.json', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${save}`, 'utf16le') });
  await atTick(page, 100);
  await expect(timeBar(page).locator('code')).toContainText(middle);
});

test('it works by keyboard, without moving the hero', async ({ page, open }) => {
  await open('duel');
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByLabel('Actor').focus();
  await press('Tab', 'ArrowRight');
  await expect(page.getByRole('tabpanel', { name: 'Why' })).toBeVisible();
  await press('ArrowLeft', 'Tab', 'Tab', 'Space');
  await expect(details(page)).toContainText('not active');
  await button(page, 'One tick back').focus();
  await press('Tab', 'Tab', 'Space', 'Space', 'Enter');
  await atTick(page, 3);
  await press('Tab', 'Tab', 'Tab', 'Tab', 'ArrowLeft');
  await atTick(page, 2);
  await press('Home');
  await atTick(page, 0);
  expect(JSON.parse(await downloadReplay(page)).inputs).toEqual([[3]]);
  await press('KeyI');
  await expect(timeBar(page)).toBeHidden();
});

test("a host's brains: live, with reasons, history and tuning, whatever their names", async ({ page, open }) => {
  await open('duel');
  const NAME = '<img src>&amp;';
  await page.route('**/host.html', async (route) => {
    const map = /<script type="importmap">.*?<\/script>/.exec(
      await (await route.fetch({ url: new URL('/', route.request().url()).href })).text(),
    );
    await route.fulfill({
      contentType: 'text/html',
      body: `<!doctype html>${map}<style>button { display: none }</style>`,
    });
  });
  await page.goto(new URL('/host.html', page.url()).href);
  await page.evaluate(async (name) => {
    const [{ brainsFor }, { mountInspector }] = [await import('foekit'), await import('foekit/inspector')];
    const { machine, guard, tuned } = brainsFor()({ name, tuning: { rest: 1 }, memory: { note: name } });
    window.kind = machine({
      initial: 'rest',
      states: {
        rest: { after: { seconds: tuned.rest, to: name } },
        [name]: { when: { if: guard(name, ({ body }) => body.x > 0), to: 'rest' } },
      },
    });
    window.brains = [kind.spawn({ x: 0 })];
    window.inspector = mountInspector(brains);
    window.run = (ticks) => Array.from({ length: ticks }, () => brains.map((brain) => brain.tick(1 / 60)));
    run(90);
  }, NAME);
  await expect(litStates(page)).toHaveAttribute('aria-label', NAME);
  await page.evaluate(() => Object.assign(brains[0].body, { x: 1 }) && run(30));
  await expect(page.getByRole('list', { name: 'Reasons' })).toContainText(`${NAME} → restas ${NAME}`);
  await expect(button(page, 'Play')).toHaveCount(0);

  await slider(page).fill('70');
  await expect(litStates(page)).toHaveAttribute('aria-label', NAME);
  await button(page, 'Back to live').click();
  await expect(litStates(page)).toHaveText(['rest']);

  await page.getByRole('tab', { name: 'Tuning' }).click();
  await page.getByLabel(`${NAME}.rest slider`).fill('2');
  await expect(page.getByLabel('Changes')).toHaveValue(`// ${NAME}\nset: { rest: 2 }`);
  await page.evaluate(() => {
    brains.push(kind.spawn({ x: 7 }));
    inspector.selected = brains[1];
  });
  await page.getByRole('tab', { name: 'Body' }).click();
  await expect(page.getByRole('row')).toHaveText(['x7', 'cliprest', `note${NAME}`]);
  expect(await page.evaluate(() => brains.map(({ tuning }) => tuning.rest))).toEqual([2, 2]);
  await expect(page.locator('img')).toHaveCount(0);

  const left = await page.evaluate(() => {
    inspector.unmount();
    return [
      document.body.children.length,
      document.documentElement.style.cssText,
      brains.some(({ listener, onInactive }) => listener || onInactive),
    ];
  });
  expect(left).toEqual([0, '', false]);
});
