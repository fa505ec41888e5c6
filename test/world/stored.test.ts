import { duel } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { hashOf } from '../../src/core/index.js';
import { bots } from '../../src/lab/index.js';
import { throughJson } from '../support/brains.js';
import { room, steps, traced } from '../support/worlds.js';

// Enraged for most of the fight, and with knockback and stagger on, so that every field comes into play.
const set = {
  'hero.health': 60,
  'huntress.health': 30,
  'huntress.enrageAt': 0.9,
  'hero.knockback': 9,
  'huntress.stagger': 0.2,
};

async function fight(seed, between, ticks = 3000) {
  let world = await duel.start({ seed, set });
  const bot = bots.random(world);
  const effects = [];
  while (world.tick < ticks) {
    effects.push(...world.step(bot(world)));
    world = await between(world);
  }
  return { hash: world.hash(), view: JSON.stringify(world.view()), effects };
}

describe('the same future', async () => {
  const seed = 1;
  const unbroken = await fight(seed, (world) => world);

  test('the fight has wind-ups, dashes, shots and hits', () => {
    expect(unbroken.effects.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['dust', 'gust', 'throw', 'barb', 'silk', 'slash']),
    );
  });

  test('through JSON at every tick', async () => {
    expect(await fight(seed, (world) => duel.restore(throughJson(world.save())))).toEqual(unbroken);
  });

  test('through a reused snapshot at every tick, with a detour each time', async () => {
    let snapshot;
    const detour = (world) => {
      snapshot = world.snapshot(snapshot);
      steps(world, world.tick % 50, { left: true, slash: true, slow: true });
      world.rewind(snapshot);
      return world;
    };
    expect(await fight(seed, detour)).toEqual(unbroken);
  });

  test('passed from world to world', async () => {
    let other = await duel.start({ seed: 99 });
    const swap = (world) => {
      const next = other;
      next.rewind(world.snapshot());
      other = world;
      steps(other, 7, { jump: true });
      return next;
    };
    expect(await fight(seed, swap)).toEqual(unbroken);
  });
});

test('a rewind runs no hook, keeps actors the same objects, and goes on tracing', async () => {
  const world = await duel.start();
  const [hero, huntress] = world.actors;
  const entries = traced(world);
  huntress.fire('barb');
  const snapshot = world.snapshot();
  world.actors[2].remove();
  world.step();
  entries.length = 0;
  world.rewind(snapshot);
  expect(entries).toEqual([]);
  expect(world.actors[0] === hero && world.actors[1] === huntress).toBe(true);
  world.hero.dodging = true;
  steps(world, 620);
  expect(entries).toContainEqual(expect.objectContaining({ actor: 3, name: 'shake' }));
});

test('rewinding does not grow memory', async () => {
  const world = await duel.start({ set });
  const start = world.snapshot();
  const heapAfter = (rounds) => {
    for (let i = 0; i < rounds; i++) {
      steps(world, 200, { right: true, slash: true });
      world.rewind(start);
    }
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const warm = heapAfter(500);
  expect(heapAfter(3000) - warm).toBeLessThan(1_000_000);
});

async function recorded(ticks) {
  const world = await duel.start({ seed: 3, set });
  const bot = bots.random(world);
  const recorder = record(world);
  for (let i = 0; i < ticks; i++) recorder.step(bot(world));
  return { world, recorder, replay: throughJson(recorder.replay()) };
}

describe('replays', () => {
  test.each([0, 60, 1234])('%i ticks play back to the same hash', async (ticks) => {
    const { world, replay } = await recorded(ticks);
    expect(await playReplay(duel, replay)).toEqual({
      ok: true,
      ticks,
      hash: world.hash(),
      outcome: undefined,
      hitsTaken: 60 - world.hero.health,
      divergence: undefined,
    });
  });

  test('a recording goes on from a rewind', async () => {
    const { world, recorder } = await recorded(100);
    const snapshot = world.snapshot();
    for (let i = 0; i < 200; i++) recorder.step({ left: true });
    world.rewind(snapshot);
    for (let i = 0; i < 90; i++) recorder.step({ right: true });
    expect(await playReplay(duel, recorder.replay())).toMatchObject({ ok: true, ticks: 190, hash: world.hash() });
    world.step();
    expect(() => recorder.step()).toThrow('not recorded');
  });

  test('changed rules are reported with the tick and the field, and the replay still plays to its end', async () => {
    const world = await duel.start({ set: { 'huntress.calm.rest': [99] } });
    const recorder = record(world);
    for (let i = 0; i < 300; i++) recorder.step({ right: i >= 150 });
    const replay = throughJson(recorder.replay());
    replay.set['hero.runSpeed'] = 15;
    expect(await playReplay(duel, replay)).toMatchObject({
      ok: false,
      ticks: 300,
      divergence: { tick: 180, reason: 'hero 1 › x is 13.5, but was 9.75' },
    });
  });

  test('a field that the recording lacks is no divergence', async () => {
    const { replay } = await recorded(200);
    for (const checkpoint of replay.checkpoints) {
      delete checkpoint.state.actors[0].brain.memory.slowed;
      checkpoint.hash = hashOf(checkpoint.state);
    }
    expect((await playReplay(duel, replay)).ok).toBe(true);
  });

  test('a changed hash is a divergence, and missing inputs are an error', async () => {
    const { replay } = await recorded(200);
    await expect(playReplay(duel, { ...replay, inputs: replay.inputs.slice(1) })).rejects.toThrow(
      'Part of it is missing',
    );
    replay.checkpoints[2].hash = '0';
    expect((await playReplay(duel, replay)).divergence.tick).toBe(120);
  });
});

describe('bad files', async () => {
  const { world, replay } = await recorded(700);
  const save = throughJson(world.save());

  test.each([
    [[], 'expected an object'],
    [replay, 'this one is a "foekit-replay" file'],
    [{ ...save, version: 2 }, 'Update foekit'],
    [{ ...save, scene: 'patrol' }, 'it is of the scene "patrol", not "duel"'],
    [{ ...save, state: { ...save.state, actors: [] } }, 'the hero is missing'],
    [
      { ...save, state: { ...save.state, actors: [{ ...save.state.actors[0], x: null }] } },
      'save › state.actors[0].x: expected a number',
    ],
  ])('save %#', (data, message) => expect(duel.restore(data)).rejects.toThrow(message));

  test("another scene's snapshot is refused, and changes nothing", async () => {
    const other = await room().start();
    expect(() => world.rewind(other.snapshot())).toThrow('same definition');
    expect(throughJson(world.save())).toEqual(save);
  });
});
