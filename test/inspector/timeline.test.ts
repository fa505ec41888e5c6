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
function play(line, ticks) {
  const hashes = new Map([[line.world.tick, line.world.hash()]]);
  for (let i = 0; i < ticks; i++) {
    line.step();
    hashes.set(line.world.tick, line.world.hash());
  }
  return hashes;
}

async function played(scene, options = {}, more = {}) {
  const world = await scene.start(options);
  return timeline(world, { input: bots.random(world), ...more });
}

describe('seeking', () => {
  test.each([duel, patrol, archer, crates, dungeon])('comes to the state that there was, in $name', async (scene) => {
    const line = await played(scene, { set: { 'hero.health': 1000 } });
    const hashes = play(line, 200);
    for (const tick of [0, 200, 59, 60, 61, 199, 3, 4, 130]) {
      line.seek(tick);
      expect([line.world.tick, line.world.hash()]).toEqual([tick, hashes.get(tick)]);
    }
    expect(play(line, 70).get(200)).toBe(hashes.get(200));
    expect(await playReplay(scene, json(line.replay()))).toMatchObject({ ok: true, hash: hashes.get(200) });
  });

  test('takes under a second of steps anywhere in ten minutes of duel, which fit the budget', async () => {
    const line = await played(duel, { set: ENDLESS });
    for (let i = 0; i < 36_000; i++) line.step();
    const { world } = line;
    const step = world.step.bind(world);
    let steps = 0;
    world.step = (...args) => ++steps && step(...args);
    const costs = [35_999, 1, 17_999, 18_000, 36_000].map((tick) => {
      steps = 0;
      line.seek(tick);
      return steps;
    });
    expect([line.first, costs]).toEqual([0, [59, 1, 59, 0, 0]]);
  });

  test('stays within the history, and plays no effect', async () => {
    let heard = 0;
    const line = await played(duel, {}, { onStep: () => heard++ });
    play(line, 100);
    const ticks = [-5, 1e9, 49.6].map((tick) => line.seek(tick) ?? line.world.tick);
    expect([ticks, heard]).toEqual([[0, 100, 50], 100]);
  });

  test('any mix of seeks, take-overs and tuning leaves a replay that agrees, and lanes that match the brains', async () => {
    const move = fc.oneof(
      fc.record({ play: fc.integer({ min: 1, max: 150 }) }),
      fc.record({ seek: fc.double({ min: 0, max: 1, noNaN: true }) }),
      fc.record({ takeOver: fc.constant(true) }),
      fc.record({ tune: fc.constantFrom(0.1, 0.5, 0.9) }),
    );
    const property = fc.asyncProperty(fc.array(move, { minLength: 4, maxLength: 14 }), async (moves) => {
      const line = await played(duel, { set: ENDLESS });
      for (const { play = 0, seek, takeOver, tune } of moves) {
        for (let i = 0; i < play; i++) line.step();
        if (seek !== undefined) line.seek(seek * line.last);
        if (takeOver) line.takeOver();
        if (tune) line.tune({ huntress: { squatTime: tune } });
        for (const { id, brain } of line.world.actors.filter(({ brain }) => brain)) {
          const { states } = line.recording.tracks.get(id).segments.findLast(({ tick }) => tick <= line.world.tick);
          expect(states.toSorted()).toEqual(brain.states.toSorted());
        }
      }
      const result = await playReplay(duel, json(line.replay()));
      line.seek(line.last);
      expect(result).toMatchObject({ ok: true, ticks: line.last, hash: line.world.hash() });
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('playing', () => {
  test('follows the speed, and not while paused', async () => {
    const line = await played(duel);
    const ticksIn = (frames) => {
      const { tick } = line.world;
      for (let i = 0; i < frames; i++) line.advance(1 / 60);
      return line.world.tick - tick;
    };
    const counts = [1, 0.25, 4].map((speed) => Object.assign(line, { speed }) && ticksIn(20));
    line.paused = true;
    expect([...counts, ticksIn(20)]).toEqual([20, 5, 80, 0]);
  });

  test('a take-over forgets the future, and the same inputs lead to the same hash', async () => {
    let held = {};
    const line = timeline(await duel.start(), { input: ({ tick }) => ({ ...held, right: tick % 50 < 30 }) });
    const hash = play(line, 200).get(200);
    const again = () => {
      line.seek(77);
      line.takeOver();
      expect(line.last).toBe(77);
      return play(line, 123).get(200);
    };
    expect(again()).toBe(hash);
    held = { jump: true };
    expect(again()).not.toBe(hash);
  });

  test('a breakpoint pauses on the tick of the entry, in new play and in a repeat, but not in a seek', async () => {
    const line = await played(duel, { set: ENDLESS }, { input: undefined });
    line.breakpoints.add(breakpointKey('huntress', 'squat'));
    const runToBreak = () => {
      line.paused = false;
      for (let i = 0; i < 2000 && !line.paused; i++) line.advance(0.1);
      return line.world.tick;
    };
    const tick = runToBreak();
    expect(line.world.actor(2).brain.clips).toEqual([{ name: 'squat', time: 0 }]);
    line.seek(0);
    expect(runToBreak()).toBe(tick);
    line.paused = false;
    line.seek(0);
    line.seek(tick);
    expect(line.paused).toBe(false);
  });

  test("a hook's error pauses it, and that tick can be sought, replayed and opened", async () => {
    const brain = brainsFor()({ name: 'dummy' }).machine({
      initial: 'calm',
      states: { calm: { after: { seconds: 0.5, to: 'mad' } }, mad: { enter: ({ body }) => body.rage() } },
    });
    const scene = room(dummy({ brain }));
    const line = timeline(await scene.start());
    expect(() => Array.from({ length: 9 }, () => line.advance(0.1))).toThrow('dummy › mad: enter threw');
    expect([line.paused, line.world.tick]).toEqual([true, 30]);
    play(line, 5);
    line.seek(33);
    await line.open(json(line.replay()));
    expect([line.last, line.recording.markers]).toMatchObject([35, [{ tick: 30, type: 'error' }]]);
  });

  test('its replay is the one that a recorder makes, and ends with the fight', async () => {
    const line = timeline(await duel.start({ set: { 'hero.health': 1 } }));
    const twin = await duel.start({ set: { 'hero.health': 1 } });
    const recorder = record(twin);
    while (!twin.outcome) recorder.step();
    play(line, twin.tick + 100);
    line.seek(31);
    expect([line.replay(), line.world.tick]).toEqual([recorder.replay(), 31]);
  });
});

describe('tuning', () => {
  test('waits for the next tick, outlasts a rewind, and is in the replay', async () => {
    const line = await played(duel, { set: { 'hero.health': 99 } });
    const squatTime = () => line.world.actor(2).brain.tuning.squatTime;
    play(line, 50);
    line.tune({ 'huntress.squatTime': '0.9' });
    expect([line.world.tick, squatTime(), line.overrides]).toEqual([
      50,
      0.5,
      { 'hero.health': 99, 'huntress.squatTime': 0.9 },
    ]);
    play(line, 50);
    line.seek(10);
    line.step();
    expect(squatTime()).toBe(0.5);
    line.takeOver();
    line.step();
    expect([squatTime(), line.replay().edits]).toEqual([0.9, [[12, { set: { 'huntress.squatTime': 0.9 } }]]]);
    line.tune({ 'huntress.squatTime': 0.5 });
    expect(line.overrides).toEqual({ 'hero.health': 99 });
  });

  test('of health is followed by an unhurt actor, and only cuts down a hurt one', async () => {
    const line = timeline(await duel.start());
    line.world.hero.health = 5;
    const healthsAt = (health) => {
      line.step([{ set: { hero: { health }, huntress: { health } } }]);
      return line.world.actors.map((actor) => actor.health);
    };
    expect([healthsAt(8), healthsAt(30)]).toEqual([
      [5, 8],
      [5, 30],
    ]);
  });

  test('a wrong value, or a wrong edit, loses nothing', async () => {
    const line = await played(duel);
    play(line, 50);
    line.seek(10);
    expect(() => line.tune({ 'huntress.squatTime': -1 })).toThrow('squatTime');
    expect(() => line.step([{ set: { 'huntress.squatTime': -1 } }])).toThrow('squatTime');
    expect(() => line.step([{ action: 'dance' }])).toThrow('no action "dance"');
    expect([line.last, line.overrides]).toEqual([50, {}]);
  });
});

describe('the budget', () => {
  test.each([
    ['duel', duel, ENDLESS, 160_000],
    ['dungeon', dungeon, { 'hero.health': 100_000 }, 12_000],
  ])('holds in %s, and what is left still replays', async (_, scene, set, ticks) => {
    // Only this holds the timeline, and the pause lets go of what finished calls still refer to.
    const held = {};
    const used = async () => {
      await setTimeout();
      gc();
      gc();
      return (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 1024 / 1024;
    };
    const fill = async () => {
      const line = await played(scene, { set }, { megabytes: 12 });
      for (let i = 0; i < ticks; i++) line.step();
      expect(line.first).toBeGreaterThan(ticks / 4);
      line.seek(line.first + 1);
      line.seek(line.last);
      expect(await playReplay(scene, json(line.replay()))).toMatchObject({ ok: true, hash: line.world.hash() });
      held.line = line;
    };
    await fill();
    const withHistory = await used();
    held.line.restart(await scene.start());
    const megabytes = withHistory - (await used());
    expect(megabytes).toBeGreaterThan(12 * 0.5);
    expect(megabytes).toBeLessThan(12 * 1.25);
  });
});

describe('files', () => {
  test('a replay opens at its start, with all its ticks, lanes and tuning', async () => {
    const original = await played(duel, { seed: 5, set: ENDLESS });
    play(original, 100);
    original.tune({ 'huntress.aimTime': 1 });
    const hashes = play(original, 100);
    const line = await played(patrol);
    await line.open(json(original.replay()), duel);
    expect(line).toMatchObject({
      first: 0,
      last: 200,
      paused: true,
      notes: [],
      overrides: original.overrides,
      world: { tick: 0 },
    });
    expect(line.recording.tracks.get(2).segments).toEqual(original.recording.tracks.get(2).segments);
    line.seek(150);
    expect(line.world.hash()).toBe(hashes.get(150));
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
    const line = await played(duel);
    await line.open(replay);
    expect([line.recording.markers, line.notes]).toMatchObject([
      [{ tick: 60, type: 'divergence' }],
      [expect.stringContaining('tick 60')],
    ]);
    line.seek(59);
    expect(play(line, 71).get(130)).toBe(hashes.get(130));
  });

  test('a replay that is longer than the budget says so', async () => {
    const original = await played(duel, { set: ENDLESS });
    for (let i = 0; i < 3000; i++) original.step();
    const line = await played(duel, {}, { megabytes: 0.2 });
    await line.open(original.replay());
    expect([line.first > 0, line.last, line.notes]).toEqual([
      true,
      3000,
      [expect.stringContaining(`from tick ${line.first} on`)],
    ]);
  });

  test('a bad one changes nothing', async () => {
    const line = await played(duel);
    const hash = play(line, 130).get(130);
    const replay = json(line.replay());
    for (const [file, message] of [
      [null, 'neither a save'],
      [(await patrol.start()).save(), 'of the scene "patrol"'],
      [{ ...replay, inputs: replay.inputs.slice(1) }, 'Part of it is missing'],
      [{ ...replay, edits: [[999, { set: {} }]] }, 'edits[0]: expected a whole number from 1 to 130'],
      [{ ...line.world.save(), version: 99 }, 'Update foekit'],
    ])
      await expect(line.open(file)).rejects.toThrow(message);
    expect([line.last, line.paused, line.world.hash()]).toEqual([130, false, hash]);
  });
});

describe('looking', () => {
  test('at every actor on every tick changes nothing, and gives each idle goal a verdict', async () => {
    const [line, twin] = [await played(archer), await archer.start()];
    const [source, bot] = [new TimelineSource(line), bots.random(twin)];
    for (let i = 0; i < 300; i++) {
      line.step();
      twin.step(bot(twin));
      for (const { id } of source.listActors()) source.infoOf(id);
    }
    expect(line.world.hash()).toBe(twin.hash());
    const { id } = line.world.actors.find(({ kind }) => kind === 'archer');
    const verdicts = ['.targets..retaliate', '.actions..melee', '.actions..stroll'].map((goal) =>
      source.tracks.get(id).inactiveReasonAt(goal, 10),
    );
    expect(verdicts).toEqual(['if', 'enabled', 'chance']);
  });

  test('a world that the timeline has let go of is listened to no more', async () => {
    const line = await played(archer);
    play(line, 10);
    const { actors } = line.world;
    const isHeard = () => actors.some(({ brain }) => brain?.listener || brain?.onInactive);
    expect(isHeard()).toBe(true);
    line.restart(await archer.start());
    expect(isHeard()).toBe(false);
  });
});

test('wrong use gets a message', async () => {
  const line = await played(duel);
  expect(() => timeline(duel)).toThrow("timeline: expected a world, as a scene's start() resolves to");
  expect(() => timeline(line.world, { budget: 1 })).toThrow('budget');
  expect(() => Object.assign(line, { speed: 0 })).toThrow('timeline › speed');
  expect(() => line.seek(Number.NaN)).toThrow('timeline › seek');
  expect(() => mountInspector(line)).toThrow('it needs a page');
  await expect(line.reload({})).rejects.toThrow('expected a scene');
  line.world.step();
  expect(() => line.step()).toThrow('behind its back');
});
