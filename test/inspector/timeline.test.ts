import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { brainsFor } from 'foekit';
import { mountInspector, timeline } from 'foekit/inspector';
import { bots } from 'foekit/lab';
import { archer, crates, duel, dungeon, patrol } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { TimelineSource } from '../../src/inspector/sources/timeline-source.js';
import { breakpointKey } from '../../src/inspector/time/running-timeline.js';
import { dummy, room } from '../support/worlds.js';

const ENDLESS = { 'hero.health': 100_000, 'huntress.health': 100_000 };
const json = (value) => JSON.parse(JSON.stringify(value));

/** Takes new ticks, and returns the hash after each, by tick. */
function play(history, ticks) {
  const hashes = new Map([[history.world.tick, history.world.hash()]]);
  for (let i = 0; i < ticks; i++) {
    history.step();
    hashes.set(history.world.tick, history.world.hash());
  }
  return hashes;
}

async function played(scene, options = {}, more = {}) {
  const world = await scene.start(options);
  return timeline(world, { input: bots.random(world), ...more });
}

describe('seeking', () => {
  test.each([duel, patrol, archer, crates, dungeon])('comes to the state that there was, in $name', async (scene) => {
    const history = await played(scene, { set: { 'hero.health': 1000 } });
    const hashes = play(history, 200);
    for (const tick of [0, 200, 59, 60, 61, 199, 3, 4, 130]) {
      history.seek(tick);
      expect({ tick: history.world.tick, hash: history.world.hash() }).toEqual({ tick, hash: hashes.get(tick) });
    }
    expect(play(history, 70).get(200)).toBe(hashes.get(200));
    expect(await playReplay(scene, json(history.replay()))).toMatchObject({ ok: true, hash: hashes.get(200) });
  });

  test('takes under a second of steps anywhere in ten minutes of duel, which fit the budget', async () => {
    const history = await played(duel, { set: ENDLESS });
    for (let i = 0; i < 36_000; i++) history.step();
    const { world } = history;
    const step = world.step.bind(world);
    let steps = 0;
    world.step = (...args) => ++steps && step(...args);
    const costs = [35_999, 1, 17_999, 18_000, 36_000].map((tick) => {
      steps = 0;
      history.seek(tick);
      return steps;
    });
    expect({ first: history.first, costs }).toEqual({ first: 0, costs: [59, 1, 59, 0, 0] });
  });

  test('stays within the history, and plays no effect', async () => {
    let heard = 0;
    const history = await played(duel, {}, { onStep: () => heard++ });
    play(history, 100);
    const ticks = [-5, 1e9, 49.6].map((tick) => history.seek(tick) ?? history.world.tick);
    expect({ ticks, heard }).toEqual({ ticks: [0, 100, 50], heard: 100 });
  });

  test('any mix of seeks, take-overs and tuning leaves a replay that agrees, and tracks that match the brains', async () => {
    const move = fc.oneof(
      fc.record({ play: fc.integer({ min: 1, max: 150 }) }),
      fc.record({ seek: fc.double({ min: 0, max: 1, noNaN: true }) }),
      fc.record({ takeOver: fc.constant(true) }),
      fc.record({ tune: fc.constantFrom(0.1, 0.5, 0.9) }),
    );
    const property = fc.asyncProperty(fc.array(move, { minLength: 4, maxLength: 14 }), async (moves) => {
      const history = await played(duel, { set: ENDLESS });
      for (const { play = 0, seek, takeOver, tune } of moves) {
        for (let i = 0; i < play; i++) history.step();
        if (seek !== undefined) history.seek(seek * history.last);
        if (takeOver) history.takeOver();
        if (tune) history.tune({ huntress: { squatTime: tune } });
        for (const { id, brain } of history.world.actors.filter(({ brain }) => brain)) {
          const { states } = history.recording.tracks
            .get(id)
            .segments.findLast(({ tick }) => tick <= history.world.tick);
          expect(states.toSorted()).toEqual(brain.states.toSorted());
        }
      }
      const result = await playReplay(duel, json(history.replay()));
      history.seek(history.last);
      expect(result).toMatchObject({ ok: true, ticks: history.last, hash: history.world.hash() });
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('playing', () => {
  test('follows the speed, and not while paused', async () => {
    const history = await played(duel);
    const ticksIn = (frames) => {
      const { tick } = history.world;
      for (let i = 0; i < frames; i++) history.advance(1 / 60);
      return history.world.tick - tick;
    };
    const counts = [1, 0.25, 4].map((speed) => Object.assign(history, { speed }) && ticksIn(20));
    history.paused = true;
    expect([...counts, ticksIn(20)]).toEqual([20, 5, 80, 0]);
  });

  test('a take-over forgets the future, and the same inputs lead to the same hash', async () => {
    let held = {};
    const history = timeline(await duel.start(), { input: ({ tick }) => ({ ...held, right: tick % 50 < 30 }) });
    const hash = play(history, 200).get(200);
    const again = () => {
      history.seek(77);
      history.takeOver();
      expect(history.last).toBe(77);
      return play(history, 123).get(200);
    };
    expect(again()).toBe(hash);
    held = { jump: true };
    expect(again()).not.toBe(hash);
  });

  test('a breakpoint pauses on the tick of the entry, in new play and in a repeat, but not in a seek', async () => {
    const history = await played(duel, { set: ENDLESS }, { input: undefined });
    history.breakpoints.add(breakpointKey('huntress', 'squat'));
    const runToBreak = () => {
      history.paused = false;
      for (let i = 0; i < 2000 && !history.paused; i++) history.advance(0.1);
      return history.world.tick;
    };
    const tick = runToBreak();
    expect(history.world.actor(2).brain.clips).toEqual([{ name: 'squat', time: 0 }]);
    history.seek(0);
    expect(runToBreak()).toBe(tick);
    history.paused = false;
    history.seek(0);
    history.seek(tick);
    expect(history.paused).toBe(false);
  });

  test("a hook's error pauses it, and that tick can be sought, replayed and opened", async () => {
    const brain = brainsFor()({ name: 'dummy' }).machine({
      initial: 'calm',
      states: { calm: { after: { seconds: 0.5, to: 'mad' } }, mad: { enter: ({ body }) => body.rage() } },
    });
    const scene = room(dummy({ brain }));
    const history = timeline(await scene.start());
    expect(() => Array.from({ length: 9 }, () => history.advance(0.1))).toThrow('dummy › mad: enter threw');
    expect({ paused: history.paused, tick: history.world.tick }).toEqual({ paused: true, tick: 30 });
    play(history, 5);
    history.seek(33);
    await history.open(json(history.replay()));
    expect(history.last).toBe(35);
    expect(history.recording.markers).toMatchObject([{ tick: 30, type: 'error' }]);
  });

  test('its replay is the one that a recorder makes, and ends with the fight', async () => {
    const history = timeline(await duel.start({ set: { 'hero.health': 1 } }));
    const twin = await duel.start({ set: { 'hero.health': 1 } });
    const recorder = record(twin);
    while (!twin.outcome) recorder.step();
    play(history, twin.tick + 100);
    history.seek(31);
    expect(history.replay()).toEqual(recorder.replay());
    expect(history.world.tick).toBe(31);
  });
});

describe('tuning', () => {
  test('waits for the next tick, outlasts a rewind, and is in the replay', async () => {
    const history = await played(duel, { set: { 'hero.health': 99 } });
    const squatTime = () => history.world.actor(2).brain.tuning.squatTime;
    play(history, 50);
    history.tune({ 'huntress.squatTime': '0.9' });
    expect(history.world.tick).toBe(50);
    expect(squatTime()).toBe(0.5);
    expect(history.overrides).toEqual({ 'hero.health': 99, 'huntress.squatTime': 0.9 });
    play(history, 50);
    history.seek(10);
    history.step();
    expect(squatTime()).toBe(0.5);
    history.takeOver();
    history.step();
    expect(squatTime()).toBe(0.9);
    expect(history.replay().edits).toEqual([[12, { set: { 'huntress.squatTime': 0.9 } }]]);
    history.tune({ 'huntress.squatTime': 0.5 });
    expect(history.overrides).toEqual({ 'hero.health': 99 });
  });

  test('of health is followed by an unhurt actor, and only cuts down a hurt one', async () => {
    const history = timeline(await duel.start());
    history.world.hero.health = 5;
    const healthsAt = (health) => {
      history.step([{ set: { hero: { health }, huntress: { health } } }]);
      return history.world.actors.map((actor) => actor.health);
    };
    expect([healthsAt(8), healthsAt(30)]).toEqual([
      [5, 8],
      [5, 30],
    ]);
  });

  test('a wrong value, or a wrong edit, loses nothing', async () => {
    const history = await played(duel);
    play(history, 50);
    history.seek(10);
    expect(() => history.tune({ 'huntress.squatTime': -1 })).toThrow('squatTime');
    expect(() => history.step([{ set: { 'huntress.squatTime': -1 } }])).toThrow('squatTime');
    expect(() => history.step([{ action: 'dance' }])).toThrow('no action "dance"');
    expect({ last: history.last, overrides: history.overrides }).toEqual({ last: 50, overrides: {} });
  });
});

describe('the budget', () => {
  test.each([
    ['duel', duel, ENDLESS, 160_000],
    ['dungeon', dungeon, { 'hero.health': 100_000 }, 12_000],
  ])('holds in %s, and what is left still replays', async (_, scene, set, ticks) => {
    // Only this object holds the timeline. The timeout releases whatever finished calls still refer to.
    const held = {};
    const used = async () => {
      await setTimeout();
      gc();
      gc();
      return (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 1024 / 1024;
    };
    const fill = async () => {
      const history = await played(scene, { set }, { megabytes: 12 });
      for (let i = 0; i < ticks; i++) history.step();
      expect(history.first).toBeGreaterThan(ticks / 4);
      history.seek(history.first + 1);
      history.seek(history.last);
      expect(await playReplay(scene, json(history.replay()))).toMatchObject({ ok: true, hash: history.world.hash() });
      held.history = history;
    };
    await fill();
    const withHistory = await used();
    held.history.restart(await scene.start());
    const megabytes = withHistory - (await used());
    expect(megabytes).toBeGreaterThan(12 * 0.5);
    expect(megabytes).toBeLessThan(12 * 1.25);
  });
});

describe('files', () => {
  test('a replay opens at its start, with all its ticks, tracks and tuning', async () => {
    const original = await played(duel, { seed: 5, set: ENDLESS });
    play(original, 100);
    original.tune({ 'huntress.aimTime': 1 });
    const hashes = play(original, 100);
    const history = await played(patrol);
    await history.open(json(original.replay()), duel);
    expect(history).toMatchObject({
      first: 0,
      last: 200,
      paused: true,
      notes: [],
      overrides: original.overrides,
      world: { tick: 0 },
    });
    expect(history.recording.tracks.get(2).segments).toEqual(original.recording.tracks.get(2).segments);
    history.seek(150);
    expect(history.world.hash()).toBe(hashes.get(150));
  });

  test('a divergence is marked, and from there it shows what was recorded', async () => {
    const original = await played(duel, { set: ENDLESS });
    const hashes = play(original, 130);
    const replay = json(original.replay());
    replay.inputs = [
      [60, 'right'],
      ...json(original.replay())
        .inputs.flatMap(([ticks, ...held]) => Array(ticks).fill([1, ...held]))
        .slice(60),
    ];
    const history = await played(duel);
    await history.open(replay);
    expect(history.recording.markers).toMatchObject([{ tick: 60, type: 'divergence' }]);
    expect(history.notes).toMatchObject([expect.stringContaining('tick 60')]);
    history.seek(59);
    expect(play(history, 71).get(130)).toBe(hashes.get(130));
  });

  test('a replay that is longer than the budget says so', async () => {
    const original = await played(duel, { set: ENDLESS });
    for (let i = 0; i < 3000; i++) original.step();
    const history = await played(duel, {}, { megabytes: 0.2 });
    await history.open(original.replay());
    expect(history.first).toBeGreaterThan(0);
    expect(history.last).toBe(3000);
    expect(history.notes).toEqual([expect.stringContaining(`from tick ${history.first} on`)]);
  });

  test('a bad one changes nothing', async () => {
    const history = await played(duel);
    const hash = play(history, 130).get(130);
    const replay = json(history.replay());
    for (const [file, message] of [
      [null, 'neither a save'],
      [(await patrol.start()).save(), 'of the scene "patrol"'],
      [{ ...replay, inputs: replay.inputs.slice(1) }, 'Part of it is missing'],
      [{ ...replay, edits: [[999, { set: {} }]] }, 'edits[0]: expected a whole number from 1 to 130'],
      [{ ...history.world.save(), version: 99 }, 'Update foekit'],
    ])
      await expect(history.open(file)).rejects.toThrow(message);
    expect({ last: history.last, paused: history.paused, hash: history.world.hash() }).toEqual({
      last: 130,
      paused: false,
      hash,
    });
  });
});

describe('looking', () => {
  test('at every actor on every tick changes nothing, and gives each idle goal a reason', async () => {
    const [history, twin] = [await played(archer), await archer.start()];
    const [source, bot] = [new TimelineSource(history), bots.random(twin)];
    for (let i = 0; i < 300; i++) {
      history.step();
      twin.step(bot(twin));
      for (const { id } of source.listActors()) source.infoOf(id);
    }
    expect(history.world.hash()).toBe(twin.hash());
    const { id } = history.world.actors.find(({ kind }) => kind === 'archer');
    const reasons = ['.targets..retaliate', '.actions..melee', '.actions..stroll'].map((goal) =>
      source.tracks.get(id).inactiveReasonAt(goal, 10),
    );
    expect(reasons).toEqual(['if', 'enabled', 'chance']);
  });

  test('a world that the timeline has let go of is listened to no more', async () => {
    const history = await played(archer);
    play(history, 10);
    const { actors } = history.world;
    const isHeard = () => actors.some(({ brain }) => brain?.listener || brain?.onInactive);
    expect(isHeard()).toBe(true);
    history.restart(await archer.start());
    expect(isHeard()).toBe(false);
  });
});

test('wrong use gets a message', async () => {
  const history = await played(duel);
  expect(() => timeline(duel)).toThrow("timeline: expected a world, as a scene's start() resolves to");
  expect(() => timeline(history.world, { budget: 1 })).toThrow('budget');
  expect(() => Object.assign(history, { speed: 0 })).toThrow('timeline › speed');
  expect(() => history.seek(Number.NaN)).toThrow('timeline › seek');
  expect(() => mountInspector(history)).toThrow('it needs a page');
  await expect(history.reload({})).rejects.toThrow('expected a scene');
  history.world.step();
  expect(() => history.step()).toThrow('behind its back');
});
