import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { bots } from '../../../src/lab/index.js';
import { throughJson } from '../../support/brains.js';
import { doing, dummy, room, steps, traced } from '../../support/worlds.js';
import { BUSY_DUEL, recorded } from './duel.js';

async function fight(seed, between, ticks = 3000) {
  let world = await duel.start({ seed, set: BUSY_DUEL });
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
  const world = await duel.start({ set: BUSY_DUEL });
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

test("a creature keeps its brain's own tuning through a save", async () => {
  const arena = room(dummy({ brain: doing({}, { tuning: { rest: 1 } }) }));
  const world = await arena.start();
  world.actors[1].brain.tune({ rest: 0.1 });
  const restored = await arena.restore(throughJson(world.save()));
  expect(restored.actors[1].brain.tuning.rest).toBe(0.1);
  expect(restored.hash()).toEqual(world.hash());
});

describe('bad files', async () => {
  const { world, replay } = await recorded(700);
  const save = throughJson(world.save());

  test.each([
    [[], 'expected an object'],
    [replay, 'this one is a "foekit-replay" file'],
    [{ ...save, version: 3 }, 'Update foekit'],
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
