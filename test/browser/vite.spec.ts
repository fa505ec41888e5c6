import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { createLogger, createServer } from 'vite';
import { inRoot } from '../../scripts/tools.mjs';
import { viteProject } from '../support/vite-project.js';

/** `serve` runs a project under Vite with the plug-in, and opens it. */
const test = base.extend({
  serve: async ({ page }, use) => {
    const servers = [];
    const seen = { loads: 0, reloads: 0, log: [], warnings: [], errors: [] };
    page.on('load', () => seen.loads++);
    page.on('pageerror', (error) => seen.errors.push(error.stack));
    page.on('console', (message) => {
      if (message.text() === '[foekit] The enemies were reloaded.') seen.reloads++;
      if (message.type() === 'warning') seen.warnings.push(message.text());
    });
    await use(async (project, query = '') => {
      const { foekit } = await import(
        pathToFileURL(join(project.folder, 'node_modules/foekit/dist/vite/index.js')).href
      );
      const log = (message) => seen.log.push(message);
      const server = await createServer({
        root: project.folder,
        base: '/game/',
        configFile: false,
        plugins: [foekit()],
        customLogger: { ...createLogger('silent'), info: log, warn: log, error: log },
        server: {
          host: '127.0.0.1',
          port: 0,
          watch: { awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 20 } },
        },
      });
      servers.push(await server.listen());
      const connected = page.waitForEvent('console', (message) => message.text().includes('[vite] connected'));
      await page.goto(server.resolvedUrls.local[0] + query);
      await connected;
      const expecting = (counter) => async (file, from, to) => {
        const before = seen[counter];
        project.edit(file, from, to);
        await expect.poll(() => seen[counter]).toBeGreaterThan(before);
      };
      return { seen, hotEdit: expecting('reloads'), coldEdit: expecting('loads') };
    });
    await page.close();
    for (const server of servers) await server.close();
  },
});

const IMP_FILES = {
  'tuning.json': '{ "speed": 2 }',
  'moves.ts': `
    export const walk = ({ body, tuning, memory }) => { memory.steps++; memory.gait = 'walk'; body.move(tuning.speed, 0); };
    export const tilesOf = (pixels: number): number => pixels / 32;`,
  'pot.js': `import { projectile } from 'foekit/world';
    export default projectile({ name: 'pot', width: 0.5, height: 0.5 });`,
  'imp.ts': `
    import { brainsFor } from 'foekit';
    import { creature } from 'foekit/world';
    import tuning from './tuning.json';
    import { walk } from './moves.js';
    import pot from './pot.js';
    export interface Imp { health: number }
    export const SHEET = { name: 'imp.png' };
    const { machine } = brainsFor()({ name: 'imp', tuning, memory: { steps: 0, gait: '' } });
    export const impBrain = machine({
      initial: 'idle',
      states: { idle: { on: { go: 'chase' } }, chase: { enter: ({ body }) => body.fire?.('pot', {}), update: walk } },
    });
    export const imp = creature({ brain: impBrain, width: 1, height: 1, health: 3, fires: [pot] });
    export const addImp = (foes, sprite) => foes.add(imp, sprite);`,
  'big.ts': `import { imp } from './imp.js';
    export default imp.variant({ name: 'big', width: 2 });`,
  'enemies.ts': "export * from './imp.js'; export { default as big } from './big.js';",
  'game.ts': `
    import { hostFoes } from 'foekit/host';
    window.gameRuns = (window.gameRuns ?? 0) + 1;
    export { imp } from './enemies.js';
    export const sprite = (x) => ({ x, y: 288, width: 32, height: 32 });
    export const newFoes = () => hostFoes({
      positionOf: (each) => each,
      boxOf: ({ x, y, width, height }) => ({ left: x, top: y, width, height }),
      moveBy: (each, dx, dy) => Object.assign(each, { x: each.x + dx, y: each.y + dy }),
      createSprite: () => sprite(0),
      destroySprite() {},
    }, { hero: sprite(0), walls: [{ left: 0, top: 320, width: 3200, height: 32 }] });`,
  'later.ts': "export { imp } from './game.js';",
  'main.ts': `
    import { hero } from 'foekit/bestiary';
    import { timeline } from 'foekit/inspector';
    import { scene } from 'foekit/world';
    import { addImp, big, Imp, imp, impBrain, SHEET } from './enemies.js';
    import { newFoes, sprite } from './game.js';
    import { tilesOf } from './moves.js';
    const foes = newFoes();
    const tall = imp.variant({ name: 'tall', height: 2 });
    const hosted: Imp[] = [addImp(foes, sprite(200)), foes.add(big, sprite(400)), foes.add(tall, sprite(600))];
    const lone = impBrain.spawn({ move() {} });
    const yard = scene({ name: 'yard', hero, cast: { i: imp }, level: '..........\\n.@..i.....\\n##########' });
    const world = await yard.start({ set: { 'imp.width': 0.5 } });
    const history = timeline(await yard.start());
    const actor = world.actors[1];
    const brains = () => [...hosted.map(({ brain }) => brain), lone, actor.brain, history.world.actors[1].brain];
    const step = () => { foes.step(); lone.tick(1 / 60); world.step(); history.step(); };
    for (const brain of brains()) brain.send('go');
    step();
    const later = () => import('./later.js');
    Object.assign(window, { foes, hosted, lone, world, actor, fight: history, brains, step, imp, impBrain, yard, newFoes, sprite, later, SHEET, tilesOf });`,
};

const isLoaded = (page) => page.waitForFunction(() => window.step);
/** Plays a tick, and returns each different thing that the brains then say of themselves. */
const stepped = (page) =>
  page.evaluate(() => {
    step();
    return [
      ...new Set(
        brains().map(({ states, memory, tuning }) => `${states} ${memory.gait} ${tuning.speed} ${memory.steps}`),
      ),
    ];
  });

test('edits reach hosts, lone brains, worlds and timelines, and errors leave the old version running', async ({
  page,
  serve,
}) => {
  const project = viteProject(IMP_FILES);
  const { seen, hotEdit } = await serve(project);
  await isLoaded(page);
  expect(await stepped(page)).toEqual(['chase walk 2 2']);

  await hotEdit('moves.ts', "'walk'", "'run'");
  expect(await stepped(page)).toEqual(['chase run 2 3']);
  await hotEdit('tuning.json', '2', '4');
  expect(await stepped(page)).toEqual(['chase run 4 4']);
  await hotEdit('pot.js', 'width: 0.5', 'width: 0.25');
  await hotEdit('imp.ts', 'health: 3', 'health: 7');
  await hotEdit('big.ts', 'width: 2', 'width: 3');
  expect(
    await page.evaluate(() =>
      foes.all.map(({ kind, body }) => `${kind} ${body.width}x${body.height} ${body.maxHealth}`),
    ),
  ).toEqual([...['imp 1x1 7', 'big 3x1 7', 'tall 1x2 7'], ...Array(3).fill('pot 0.25x0.5 0')]);
  expect(await page.evaluate(() => [world.actors[1] === actor, actor.width, actor.health, fight.first])).toEqual([
    true,
    0.5,
    7,
    0,
  ]);

  const overlay = page.locator('vite-error-overlay');
  project.edit('imp.ts', 'health: 7', 'health: 8,,');
  await expect(overlay).toContainText('imp.ts');
  expect(await stepped(page)).toEqual(['chase run 4 5']);
  project.edit('imp.ts', 'health: 8,,', 'helth: 8');
  await expect(overlay).toContainText('Did you mean "health"?');
  project.edit('moves.ts', "'run'", "'hop'");
  await expect.poll(() => seen.log.filter((line) => line.includes('Did you mean')).length).toBe(2);
  expect(await stepped(page)).toEqual(['chase run 4 6']);
  await hotEdit('imp.ts', 'helth: 8', 'health: 8');
  await expect(overlay).toHaveCount(0);
  expect(await stepped(page)).toEqual(['chase hop 4 7']);

  // The import is written before its file exists.
  project.edit(
    'imp.ts',
    'export const SHEET',
    "import { HEALTH } from './numbers.js'; const health = HEALTH; export const SHEET",
  );
  await expect(overlay).toContainText('numbers.js');
  const { reloads } = seen;
  project.write('numbers.ts', "import { travel } from 'foekit/nav'; export const HEALTH = travel ? 9 : 0;");
  await expect.poll(() => seen.reloads).toBe(reloads + 1);
  await expect(overlay).toHaveCount(0);
  await hotEdit('imp.ts', 'health: 8', 'health');

  // The game still holds the first version of everything.
  expect(
    await page.evaluate(async () => [
      newFoes().add(imp, sprite(100)).health,
      newFoes().add((await later()).imp, sprite(100)).health,
      impBrain.spawn({}).tuning.speed,
      (await yard.start()).actors[1].health,
      foes.save().state.foes.length,
      gameRuns,
    ]),
  ).toEqual([9, 9, 4, 9, 6, 1]);
  expect([seen.loads, seen.errors]).toEqual([1, []]);
  expect(project.read('node_modules/.vite/deps/_metadata.json')).toContain('foekit/host');
});

test('the page reloads when an edit reaches more than definitions, and the terminal says why', async ({
  page,
  serve,
}) => {
  const project = viteProject(IMP_FILES);
  const { seen, hotEdit, coldEdit } = await serve(project);
  const edit = async (...change) => {
    await isLoaded(page);
    await coldEdit(...change);
    await isLoaded(page);
  };
  await edit('imp.ts', 'imp.png', 'elf.png');
  expect(seen.log.join()).toContain('The game imports "SHEET" from imp.ts');
  await edit('moves.ts', '/ 32', '/ 16');
  expect(await page.evaluate(() => [SHEET.name, tilesOf(32)])).toEqual(['elf.png', 2]);
  await hotEdit('imp.ts', 'health: 3', 'health: 4');

  await edit('imp.ts', 'export const SHEET', 'window.impRuns = (window.impRuns ?? 0) + 1; export const SHEET');
  expect(seen.log.join()).toContain('imp.ts cannot run twice, as line 8 changes "window.impRuns"');
  // That file does not run again when one that it imports is edited, but its kind still follows.
  await hotEdit('pot.js', 'width: 0.5', 'width: 0.25');
  expect(await page.evaluate(() => [impRuns, gameRuns, foes.all.at(-1).body.width])).toEqual([1, 1, 0.25]);

  // A page that is opened while the enemy is broken starts with the next good save.
  await edit('imp.ts', 'window.impRuns = (window.impRuns ?? 0) + 1;', '');
  for (const mistake of ['health: 4,,', 'helth: 4']) {
    project.edit('imp.ts', 'health: 4', mistake);
    await expect(page.locator('vite-error-overlay')).toHaveCount(1);
    const connected = page.waitForEvent('console', (message) => message.text().includes('[vite] connected'));
    await page.reload();
    await connected;
    await coldEdit('imp.ts', mistake, 'health: 4');
    await isLoaded(page);
  }
});

const BAT_FILES = {
  'game.json': '{ "title": "Cave", "rest": 1 }',
  'sizes.ts': 'export const WIDTH = 1;',
  'cave bat.ts': `\ufeffimport { brainsFor } from 'foekit';
    import { rest } from './game.json';
    const flock = { flaps: 0 };
    const { machine } = brainsFor()({ name: 'bat', tuning: { rest, speed: 1 } });
    export const bat = machine({ initial: 'fly', states: { fly: { update: () => flock.flaps++ } } });
    export const loot = new Map();
    loot.set('bat', 'coin');`.replaceAll('\n', '\r\n'),
  'boss.ts': `import { creature } from 'foekit/world';
    import { WIDTH } from './sizes.js';
    export default creature({ name: 'boss', width: WIDTH, height: 1, health: 9 });`,
  'main.ts': `
    import { bat, loot } from './cave bat.js';
    import { title } from './game.json';
    import { WIDTH } from './sizes.js';
    const brain = bat.spawn({});
    Object.assign(window, { brain, loot, title, WIDTH, loadBoss: () => import('./boss.js'), step: () => brain.tick(1) });`,
};

test('the game is never left with an old value, and a variable that an edit resets is named', async ({
  page,
  serve,
}) => {
  const { seen, hotEdit, coldEdit } = await serve(viteProject(BAT_FILES), '?inspect');
  expect(seen.log.join()).toContain('?inspect needs a connected game');
  const edit = async (...change) => {
    await coldEdit(...change);
    await isLoaded(page);
  };
  await isLoaded(page);
  await hotEdit('cave bat.ts', 'speed: 1', 'speed: 2');
  expect(seen.warnings).toEqual([]);
  await page.evaluate(() => step());
  await hotEdit('cave bat.ts', 'speed: 2', 'speed: 3');
  expect(seen.warnings).toEqual([expect.stringContaining('"flock" in cave bat.ts has its first value again')]);

  // The server learns of the boss here. The page that loads after the next edit does not run it.
  await page.evaluate(() => loadBoss());
  await edit('cave bat.ts', 'coin', 'gem');
  await edit('sizes.ts', '1', '2');
  await edit('game.json', 'Cave', 'Crypt');
  // The game has the newest JSON now, so that is no reason for another reload of the page.
  await hotEdit('cave bat.ts', 'speed: 3', 'speed: 4');
  expect(await page.evaluate(() => [loot.get('bat'), WIDTH, title, brain.tuning.speed])).toEqual([
    'gem',
    2,
    'Crypt',
    4,
  ]);
  expect([seen.loads, seen.errors]).toEqual([4, []]);
});

test('Phaser: the inspector stays on an edited imp, with its tuning and its new graph', async ({ page, serve }) => {
  const project = viteProject({}, ['phaser']);
  cpSync(inRoot('examples/phaser'), project.folder, { recursive: true });
  project.edit('keep.ts', 'mountInspector(this.foes.brains)', '(window.inspector = mountInspector(this.foes.brains))');
  const { seen, hotEdit } = await serve(project);
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.foes?.all.some(({ kind }) => kind === 'imp'));
  await page.evaluate(() => {
    const { foes } = game.scene.scenes[0];
    window.imp = foes.all.findLast(({ kind }) => kind === 'imp');
    window.brain = imp.brain;
    imp.hurt(1);
    inspector.selected = brain;
  });
  await page.getByRole('tab', { name: 'Tuning' }).click();
  const reach = page
    .getByRole('textbox', { name: 'imp.reach' })
    .or(page.getByRole('spinbutton', { name: 'imp.reach' }));
  await reach.fill('5');
  await reach.press('Enter');
  await page.getByRole('tab', { name: 'Brain' }).click();
  const time = await page.evaluate(() => brain.time);

  await hotEdit(
    'imp.ts',
    "idle: { when: { if: hears, to: 'chase' } },",
    "idle: { after: { seconds: 0.1, to: 'sulk' } }, sulk: {},",
  );
  await expect(page.getByRole('button', { name: 'sulk', exact: true })).toBeVisible();
  await page.waitForFunction(() => brain.is('sulk'));
  await page.screenshot({ path: test.info().outputPath('reloaded.png') });
  expect(
    await page.evaluate(
      (before) => [
        inspector.selected === brain,
        imp.brain === brain,
        brain.time > before,
        imp.health,
        brain.tuning.reach,
      ],
      time,
    ),
  ).toEqual([true, true, true, 2, 5]);
  await page.getByRole('tab', { name: 'Tuning' }).click();
  await expect(reach).toHaveValue('5');
  expect([seen.loads, seen.errors]).toEqual([1, []]);
});

const OWN_GAME = {
  ...IMP_FILES,
  'main.ts': 'window.hasMainRun = true;',
  'connect.ts': `
    import { defineGame } from 'foekit/game';
    import { imp, newFoes, sprite } from './game.js';
    class Player {
      #x = 0;
      move(by) { this.#x += by; }
      get x() { return this.#x; }
    }
    export default defineGame({
      name: 'mine',
      controls: ['left', 'right'],
      unit: 32,
      start() {
        const [player, foes] = [new Player(), newFoes()];
        const foe = foes.add(imp, sprite(200));
        foe.brain.send('go');
        Object.assign(window, { foe, starts: (window.starts ?? 0) + 1 });
        return {
          state: [player, foes],
          step({ right }) { player.move(right ? 2 : 1); foes.step(); },
          actors: () => [
            { id: 1, kind: 'player', team: 'hero', x: player.x, y: 320, width: 32, height: 32, health: 3 },
            { id: 2, kind: 'imp', team: 'foe', ...foe.sprite, health: foe.health, brain: foe.brain },
          ],
        };
      },
    });`,
};

test('/?inspect rewinds a game with #private fields exactly, and its history begins again at an edit', async ({
  page,
  serve,
}) => {
  const { seen, hotEdit } = await serve(viteProject(OWN_GAME), '?inspect');
  const press = async (key, times) => {
    for (let i = 0; i < times; i++) await page.keyboard.press(key);
  };
  const state = () => page.evaluate(() => `${foe.brain.memory.steps} ${foe.brain.memory.gait} ${foe.health}`);
  await expect(page.getByRole('button', { name: 'Get replay' })).toBeVisible();
  const starts = await page.evaluate(() => window.starts);
  await press('.', 6);
  await press(',', 2);
  expect(await state()).toBe('4 walk 3');

  await hotEdit('moves.ts', "'walk'", "'run'");
  await hotEdit('imp.ts', 'health: 3', 'health: 5');
  await expect(
    page.getByText('The enemies were reloaded at tick 4, so the history begins there.').first(),
  ).toBeVisible();
  await press('.', 3);
  expect(await state()).toBe('7 run 5');
  await press(',', 5);
  expect(await state()).toBe('4 walk 5');
  await press('.', 3);
  expect(await state()).toBe('7 run 5');
  expect(await page.evaluate(() => [window.starts, window.hasMainRun])).toEqual([starts, undefined]);

  await page.getByRole('button', { name: 'Get replay' }).click();
  await expect(page.getByText('its enemies were edited during this fight')).toBeVisible();
  await page.getByRole('button', { name: 'Restart' }).click();
  await expect.poll(state).toBe('0  5');
  await press('.', 2);
  await press(',', 1);
  expect(await state()).toBe('1 run 5');
  expect([seen.loads, seen.errors]).toEqual([1, []]);
});

test('/?inspect needs no option for the Phaser example that has a connect.ts, and no rewind restarts it', async ({
  page,
  serve,
}) => {
  const project = viteProject({}, ['phaser']);
  cpSync(inRoot('examples/phaser-topdown'), project.folder, { recursive: true });
  const { seen } = await serve(project, '?inspect');
  await expect(page.getByRole('button', { name: 'Get replay' })).toBeVisible({ timeout: 60_000 });
  await expect(page.locator('xpath=//canvas')).toHaveCount(1);
  await expect(page.getByText('rewound by restarting')).toHaveCount(0);
  expect(seen.errors).toEqual([]);
});
