import { projectile } from 'foekit/world';
import { expect, test } from 'vitest';
import { throughJson } from '../../support/brains.js';
import { doing, dummy, room } from '../../support/worlds.js';

const remember = doing(
  { enter: ({ body, memory }) => (memory.master = body.summoner?.id ?? 0) },
  { memory: { master: 0 } },
);
const lair = room(
  dummy({ fires: [dummy({ name: 'imp', brain: remember }), projectile({ name: 'dart', width: 0.2, height: 0.2 })] }),
);

test.each(['imp', 'dart'])('fire returns the %s, which knows its summoner until that is removed', async (kind) => {
  const world = await lair.start();
  const witch = world.actors[1];
  const made = witch.fire(kind);
  expect(made).toBe(world.actors[2]);
  expect(made.summoner).toBe(witch);
  expect(witch.summoner).toBeUndefined();

  const restored = await lair.restore(throughJson(world.save()));
  expect(restored.actor(made.id).summoner).toBe(restored.actors[1]);

  const snapshot = world.snapshot();
  witch.remove();
  world.step();
  expect(made.summoner).toBeUndefined();
  world.rewind(snapshot);
  expect(made.summoner).toBe(world.actors[1]);
  expect(made.summoner.shotsOut(kind)).toBe(1);
});

test('a summon knows its summoner as its brain starts', async () => {
  const witch = (await lair.start()).actors[1];
  expect(witch.fire('imp').brain.memory.master).toBe(witch.id);
});
