// What the library does when the plug-in's client tells it of an edit. The browser tests cover the client's own part.
import { brainsFor, reloadBrain } from 'foekit';
import { hero } from 'foekit/bestiary';
import { pattern } from 'foekit/body';
import { defineGame } from 'foekit/game';
import { hostFoes, reloadFoes } from 'foekit/host';
import { clip } from 'foekit/level';
import { barrage, crates, duel } from 'foekit/scenes';
import { creature, scene } from 'foekit/world';
import { afterEach, expect, test, vi } from 'vitest';
import { ObjectGraph } from '../../src/game/internal.js';
import { GameSession } from '../../src/inspector/game/session.js';
import { moduleVariables } from '../../src/phaser/game/snapshots.js';
import { Versions } from '../../src/vite/client/versions.js';
import { engine } from '../host/stage.mjs';

afterEach(() => vi.unstubAllGlobals());

function installClient() {
  const errors = [];
  const versions = new Versions((error) => errors.push(error.message));
  const followed = new Map();
  const reloadAll = () => [...followed.values()].flatMap((reload) => reload({ reloadBrain, reloadFoes }));
  vi.stubGlobal(Symbol.for('foekit.development'), {
    define: (make, input) => versions.define(make, input),
    latest: (definition) => versions.latest(definition),
    laterVersions: (definition) => versions.laterVersions(definition),
    follow: (running, reload) => followed.set(running, reload),
    unfollow: (running) => followed.delete(running),
    reloadAll,
  });
  const edit = (old, next) => {
    versions.replace(new Map([[old, next]]));
    return reloadAll();
  };
  return { edit, errors };
}

const walker = (speed, more = {}) =>
  brainsFor()({ name: 'walker' }).machine({
    initial: 'walk',
    states: { walk: { update: ({ body }) => (body.x += speed) }, ...more },
  });

test.each([duel, crates, barrage])('a world of $name that is reloaded in place plays on exactly', async (original) => {
  const plain = await original.start();
  const { edit } = installClient();
  const world = await original.start();
  const { hero: player } = world;
  for (let second = 0; second < 4; second++) {
    expect(edit(world.scene, { ...world.scene })).toEqual([]);
    for (let tick = 0; tick < 60; tick++) for (const each of [plain, world]) each.step({ right: tick < 30 });
  }
  expect([world.hash(), world.hero === player, world.scene === original]).toEqual([plain.hash(), true, false]);
});

test('a world whose level is edited starts again in the same object, with the cast that it was given', async () => {
  const { edit } = installClient();
  const [bat, rat] = ['bat', 'rat'].map((name) => creature({ name, width: 1, height: 1, health: 1 }));
  const yard = (row) => scene({ name: 'yard', hero, cast: { b: bat, r: rat }, level: `......\n${row}\n######` });
  const first = yard('.@.b..');
  const world = await first.start({ spawn: { b: 'rat' } });
  world.step();
  expect(edit(first, yard('.@..b.'))).toEqual(['The level has changed.', 'So the fight starts again.']);
  expect([world.tick, world.actors[1].kind, world.actors[1].x]).toEqual([0, 'rat', 4.5]);
});

test('a world can gain its first pattern and its first clip in mid-fight', async () => {
  const { edit } = installClient();
  const { machine } = brainsFor()({ name: 'bat', memory: { flaps: 0 } });
  const yard = (fly, more) => {
    const bat = creature({
      brain: machine({ initial: 'fly', states: { fly } }),
      width: 1,
      height: 1,
      health: 1,
      ...more,
    });
    return scene({ name: 'yard', hero, cast: { b: bat }, level: '........\n........\n.@....b.\n########' });
  };
  const first = yard({});
  const world = await first.start();
  world.step();
  const wing = { x: 1, y: 0, width: 1, height: 1 };
  const fly = { clip: 'fly', during: pattern('ring'), on: { flap: { do: ({ memory }) => memory.flaps++ } } };
  const clips = { fly: clip({ frames: 2, seconds: 0.2, events: { flap: 1 }, hitboxes: { wing: [null, wing] } }) };
  edit(first, yard(fly, { clips, patterns: { ring: { count: 3, bullet: { speed: 1 } } } }));
  for (let tick = 0; tick < 8; tick++) world.step();
  const { actors, bullets } = world.view();
  expect([world.tick, bullets.count, world.actors[1].brain.memory.flaps]).toEqual([9, 3, 1]);
  expect(actors[1].hitboxes.map(({ name }) => name)).toEqual(['wing']);
});

test('while an edit cannot run in a game, a restarted scene gets the last version that could', () => {
  const { edit } = installClient();
  const bat = (health, more) => creature({ name: 'bat', width: 1, height: 1, health, ...more });
  const first = bat(1);
  const sprite = (x) => ({ x, y: 0, width: 32, height: 32 });
  const startScene = () => hostFoes(engine, { hero: sprite(0) }).add(first, sprite(200));
  const foe = startScene();
  edit(first, bat(2));
  expect(() => edit(first, bat(3, { controls: ['jump'] }))).toThrow('it has controls');
  expect([foe.health, startScene().health]).toEqual([2, 2]);
  edit(first, bat(4));
  expect([foe.health, startScene().health]).toEqual([4, 4]);
});

test('a variant that no longer fits its original keeps running, and follows a later edit', () => {
  const { edit, errors } = installClient();
  const first = walker(1, { rest: {} });
  const brain = first.variant({ extend: { rest: { enter() {} } } }).spawn({ x: 0 });
  const stepAfter = (next) => {
    edit(first, next);
    brain.tick(0.1);
    return brain.body.x;
  };
  expect([stepAfter(walker(10)), errors]).toEqual([1, [expect.stringContaining('no state "rest"')]]);
  expect(stepAfter(walker(100, { rest: {} }))).toBe(101);
});

test("a Phaser game's snapshots reach the variables of a file that an edit has loaded during the fight", () => {
  installClient();
  const files = [];
  vi.stubGlobal(Symbol.for('foekit.moduleVariables'), files);
  const graph = new ObjectGraph(moduleVariables(), () => false, 'game');
  graph.take();
  const pack = { alarms: 0 };
  files.push([() => ({ pack }), () => {}]);
  const snapshot = graph.take();
  pack.alarms++;
  graph.restore(snapshot);
  expect(pack).toEqual({ alarms: 0 });
});

/** The walker's brain outlives each fight. With `isHidden`, the player's position is where no snapshot can reach it. */
function gameWith(definition, isHidden) {
  const brain = definition.spawn({ x: 0 });
  return defineGame({
    name: 'walk',
    controls: ['left', 'right'],
    start() {
      const player = { x: -5 };
      const hidden = { ...player };
      const position = () => (isHidden ? hidden : player);
      const body = { y: 0, width: 1, height: 1, health: 1 };
      return {
        state: [player, brain],
        step({ left, right }) {
          position().x += 0.1 * (Number(right) - Number(left));
          brain.tick(1 / 60);
        },
        actors: () => [
          { id: 1, kind: 'player', team: 'hero', ...body, ...position() },
          { id: 2, kind: 'walker', team: 'foe', ...body, x: brain.body.x, brain },
        ],
      };
    },
  });
}

async function playFrames(session, frames) {
  for (let i = 0; i < frames; i++) {
    session.frame(1 / 60);
    await session.timeline.settled();
  }
}

test('a bot that looks ahead plays on across an edit, and a brain that outlives the fight keeps the edit', async () => {
  const { edit } = installClient();
  const first = walker(1);
  const session = await GameSession.start(gameWith(first, false), { bot: 'average', input: () => ({}) });
  await playFrames(session, 30);
  const { tick } = session.game;
  await session.reloadEnemies(() => edit(first, walker(2)));
  await playFrames(session, 30);
  const { game, timeline } = session;
  expect([session.problem, timeline.first, game.tick > tick + 20]).toEqual([undefined, tick, true]);
  expect(game.actor(2).x).toBe(tick + 2 * (game.tick - tick));
  await session.restart();
  await playFrames(session, 10);
  expect([session.problem, session.game.actor(2).x]).toEqual([undefined, 2 * session.game.tick]);
  expect((await session.replay()).format).toBe('foekit-game-replay');
});

test('a game that is rewound by replaying starts its fight again at an edit', async () => {
  const { edit } = installClient();
  const first = walker(1);
  const session = await GameSession.start(gameWith(first, true), { input: () => ({ right: true }) });
  for (let i = 0; i < 5; i++) session.stepOneTick('forward');
  await session.reloadEnemies(() => edit(first, walker(2)));
  await playFrames(session, 1);
  await vi.waitFor(() => expect(session.phase).toBe('ready'));
  for (const direction of ['forward', 'forward', 'forward', 'back']) session.stepOneTick(direction);
  await session.timeline.settled();
  expect([session.problem, session.game.tick, session.game.actor(2).x]).toEqual([undefined, 2, 4]);
});
