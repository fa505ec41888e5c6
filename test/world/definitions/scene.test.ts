import { huntress } from 'foekit/bestiary';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../../support/brains.js';
import { dummy, room, steps, until } from '../../support/worlds.js';

test('a scene has rules, tunables and memory of its own', async () => {
  const siege = room(dummy(), {
    tuning: { waves: 2 },
    memory: { sent: 0 },
    start: ({ world }) => world.actors[1].remove(),
    step: ({ world, memory, random }) => {
      if (world.tick % 10 > 0) return;
      memory.sent++;
      world.spawn('dummy', { x: random.between(10, 20), y: 10 });
    },
    outcome: ({ memory, tuning }) => (memory.sent >= tuning.waves ? 'won' : undefined),
  });
  const world = await siege.start({ set: { waves: 3 } });
  steps(world, 15);
  const resumed = await siege.restore(throughJson(world.save()));
  for (const each of [world, resumed]) expect(until(each, () => each.outcome)).toBe(15);
  expect(resumed.hash()).toEqual(world.hash());
  expect(resumed.actors.map(({ id }) => id)).toEqual([1, 3, 4, 5]);
});

describe('tuning', () => {
  test('body and brain share one tree, and text is read as the right type', async () => {
    const world = await room(huntress).start({ set: { 'huntress.health': '5', huntress: { calm: { rest: '1, 2' } } } });
    expect(world.actors[1].maxHealth).toBe(5);
    expect(world.actors[1].brain.tuning.calm.rest).toEqual([1, 2]);
  });

  test("a spawn's own values go over the world's, and are saved", async () => {
    const arena = room(huntress);
    const world = await arena.start({ set: { 'huntress.health': 5, 'huntress.runSpeed': 1 } });
    world.spawn('huntress', { x: 20, y: 10, set: { health: 7 } });
    const { actors } = await arena.restore(throughJson(world.save()));
    expect(actors.slice(1).map(({ maxHealth, brain }) => [maxHealth, brain.tuning.runSpeed])).toEqual([
      [5, 1],
      [7, 1],
    ]);
  });

  test.each([
    [{ 'huntress.helth': 5 }, 'Did you mean "huntress.health"?'],
    [{ health: 5 }, '"hero.health" or "huntress.health"'],
    [{ 'huntress.health': 0 }, 'room › huntress.health: expected a number from 0.001'],
    [{ 'huntress.health': 'lots' }, 'but got "lots"'],
    [{ 'huntress.squatTime': -1 }, 'huntress › squat › after.seconds (squatTime)'],
  ])('%j is refused', (set, message) => expect(room(huntress).start({ set })).rejects.toThrow(message));
});
