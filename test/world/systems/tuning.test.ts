// A tunable that a brain and its body share has one effect, whichever way it is set.
import { brainsFor } from 'foekit';
import { describe, expect, test } from 'vitest';
import { BrainListSource } from '../../../src/inspector/sources/brain-list-source.js';
import { throughJson } from '../../support/brains.js';
import { dummy, room } from '../../support/worlds.js';

function ogreRoom(state = {}) {
  const { machine, tuned } = brainsFor()({ name: 'dummy', tuning: { health: 5, girth: 1 } });
  const brain = machine({ initial: 'only', states: { only: state } });
  const shared = { brain, health: tuned.health, width: tuned.girth };
  return room(dummy({ ...shared, becomes: [dummy({ ...shared, name: 'giant' })] }));
}

const valuesOf = ({ health, maxHealth, width, brain }) => ({ health, maxHealth, width, tuning: brain.tuning });
const TUNED = { health: 50, girth: 3 };
const EXPECTED = { health: 50, maxHealth: 50, width: 3, tuning: TUNED };

const WAYS = {
  'brain.tune': (world) => world.actors[1].brain.tune(TUNED),
  'an edit': (world) => world.step({}, [{ set: { dummy: TUNED } }]),
  "the inspector's sliders": (world) => {
    const source = new BrainListSource(() => [world.actors[1].brain]);
    source.idOf(world.actors[1].brain);
    for (const [name, value] of Object.entries(TUNED)) source.tune(`dummy.${name}`, value);
  },
  "a rewind to another brain's snapshot": (world) => {
    const other = world.spawn('dummy', { x: 25, y: 10, set: TUNED });
    expect(valuesOf(other)).toEqual(EXPECTED);
    world.actors[1].brain.rewind(other.brain.snapshot());
  },
};

describe.each(Object.entries(WAYS))('tuning by %s', (_, tune) => {
  test('takes effect at once, and lasts through an unrelated edit, a save and a rewind', async () => {
    const arena = ogreRoom();
    const world = await arena.start();
    const before = world.snapshot();
    tune(world);
    expect(valuesOf(world.actors[1])).toEqual(EXPECTED);

    const restored = await arena.restore(throughJson(world.save()));
    expect(valuesOf(restored.actors[1])).toEqual(EXPECTED);
    expect(restored.hash()).toBe(world.hash());

    const after = world.snapshot();
    world.rewind(before);
    expect(valuesOf(world.actors[1])).toEqual({ health: 5, maxHealth: 5, width: 1, tuning: { health: 5, girth: 1 } });
    world.rewind(after);
    expect(valuesOf(world.actors[1])).toEqual(EXPECTED);
    world.step({}, [{ set: { 'hero.width': 0.5 } }]);
    expect(valuesOf(world.actors[1])).toEqual(EXPECTED);
  });

  test('heals no wound', async () => {
    const world = await ogreRoom().start();
    world.actors[1].health = 2;
    tune(world);
    expect(valuesOf(world.actors[1])).toEqual({ ...EXPECTED, health: 2 });
  });
});

test("a brain's own value outranks a later edit, even if it was the same as the world's", async () => {
  const world = await ogreRoom().start({ set: { 'dummy.health': 10 } });
  world.actors[1].brain.tune({ health: 10 });
  world.step({}, [{ set: { 'dummy.health': 20 } }]);
  expect(world.actors[1].maxHealth).toBe(10);
});

test('a hook can tune its own brain, and the new body can be hit on the same tick', async () => {
  const world = await ogreRoom({ update: ({ body }) => body.brain.tune({ girth: 22 }) }).start({
    set: { 'dummy.contactDamage': 1 },
  });
  world.step();
  expect(world.hero.health).toBe(world.hero.maxHealth - 1);
});

test('a value that the body cannot take is refused, and changes nothing', async () => {
  const world = await ogreRoom().start();
  const before = world.save();
  expect(() => world.actors[1].brain.tune({ health: 9, girth: 0 })).toThrow('dummy › girth');
  expect(world.save()).toEqual(before);
});

test('after become, only the new brain tunes the body', async () => {
  const world = await ogreRoom().start();
  const [, actor] = world.actors;
  const old = actor.brain;
  actor.become('giant');
  old.tune({ health: 2 });
  expect(actor.maxHealth).toBe(5);
  actor.brain.tune(TUNED);
  expect(valuesOf(actor)).toEqual(EXPECTED);
});

test.each([
  [{ health: 50 }, { health: 5, maxHealth: 50, width: 1 }],
  [{ health: 2 }, { health: 2, maxHealth: 2, width: 1 }],
  [
    { health: 50, girth: 0 },
    { health: 5, maxHealth: 50, width: 1 },
  ],
])('a save in which the body did not follow the brain to %j still opens', async (brainSet, expected) => {
  const arena = ogreRoom();
  const save = throughJson((await arena.start()).save());
  save.state.actors[1].brainSet = brainSet;
  expect(valuesOf((await arena.restore(save)).actors[1])).toMatchObject(expected);
});
