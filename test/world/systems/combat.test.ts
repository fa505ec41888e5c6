import { brainsFor } from 'foekit';
import { hitbox, slain } from 'foekit/body';
import { describe, expect, test } from 'vitest';
import { doing, dummy, dummyBrain, room, steps, until } from '../../support/worlds.js';

const { goalSelector } = brainsFor()({ name: 'dummy' });

describe('hits', () => {
  const besideHero = async (foe) => {
    const world = await room(foe).start();
    world.hero.teleport(13.5, 10);
    return [world, world.actors[1]];
  };

  test('brains hear of them after the whole hit phase, in order of id', async () => {
    const heard = [];
    const tell = (event) => ({
      do: ({ body }, hit) =>
        heard.push([body.id, event, hit.attack, body.world.actors.map(({ health }) => health).join()]),
    });
    const world = await room(
      dummy({ contactDamage: 1, brain: doing({ on: { hit: tell('hit'), struck: tell('struck') } }) }),
    ).start();
    world.actors[1].teleport(8, 10);
    world.spawn('dummy', { x: 5.5, y: 10 });
    world.step({ slash: true });
    expect(heard).toEqual([
      [2, 'hit', 'slash', '9,99,99'],
      [3, 'hit', 'slash', '9,99,99'],
      [3, 'struck', 'contact', '9,99,99'],
    ]);
  });

  test('a team does not hurt its own', async () => {
    const world = await room(dummy({ contactDamage: 1 })).start();
    const friend = world.spawn('dummy', { x: 15.5, y: 10 });
    steps(world, 5);
    expect(friend.health).toBe(100);
    expect(world.actors[1].health).toBe(100);
  });

  test("a hitbox mirrors, takes its state's attack name, and hits once unless it repeats", async () => {
    for (const [repeats, hits] of [
      [false, 1],
      [true, 3],
    ]) {
      const [world, foe] = await besideHero(
        dummy({
          facing: 1,
          brain: doing({ attack: 'jab', during: hitbox('fist') }),
          hitboxes: { fist: { width: 1, height: 1, x: 2, damage: 2, repeats } },
        }),
      );
      expect(steps(world, 5)).toEqual([]);
      foe.facing = -1;
      expect(steps(world, 150).map(({ type, name }) => `${type} ${name}`)).toEqual(Array(hits).fill('hit jab'));
      expect(world.hero.health).toBe(10 - 2 * hits);
    }
  });

  test('knockback throws the victim away, whatever its brain does', async () => {
    const [world, foe] = await besideHero(
      dummy({ knockback: 12, brain: doing({ update: ({ body }) => body.move(0) }) }),
    );
    world.step({ slash: true });
    steps(world, 30);
    expect(foe.x).toBeCloseTo(15.5 + (12 * 12) / (2 * 60), 9);
  });

  test("stagger stops the victim's time, motion and harm for its length", async () => {
    const [world, foe] = await besideHero(
      dummy({ stagger: 0.5, contactDamage: 1, brain: doing({ enter: ({ body }) => body.move(1) }) }),
    );
    world.step({ slash: true });
    const before = { x: foe.x, time: foe.brain.time };
    world.hero.teleport(foe.x, 10);
    steps(world, 29);
    expect({ x: foe.x, time: foe.brain.time }).toEqual(before);
    expect(world.hero.health).toBe(10);
    expect(foe.staggered).toBe(true);
    steps(world, 2);
    expect(foe.x).toBeGreaterThan(before.x);
    expect(world.hero.health).toBe(9);
  });

  test('a boss dies of its last hit in a committed move, and the fight ends on that tick', async () => {
    const brain = dummyBrain({
      initial: 'lunge',
      when: { if: slain, to: 'dead', force: true },
      states: { lunge: { committed: true, during: hitbox('fist') }, dead: { final: true } },
    });
    const [world, foe] = await besideHero(dummy({ brain, health: 1, hitboxes: { fist: { width: 1, height: 1 } } }));
    world.step({ slash: true });
    expect(foe.brain.states).toEqual(['dead']);
    expect(world.outcome).toBe('won');
    expect(until(world, () => world.actors.length === 1)).toBe(300);
  });

  test('so does one that changes phase on its last hit', async () => {
    const when = [
      { if: slain, to: 'dead', force: true },
      { if: ({ body }) => body.health < body.maxHealth, to: 'raging', force: true },
    ];
    const [world, foe] = await besideHero(
      dummy({
        health: 1,
        brain: dummyBrain({
          initial: 'calm',
          when,
          states: { calm: {}, raging: { committed: true }, dead: { final: true } },
        }),
      }),
    );
    steps(world, 10, { slash: true });
    expect(foe.brain.states).toEqual(['dead']);
    expect(world.outcome).toBe('won');
  });
});

test("a creature has its goal's hitbox shut before the goal that interrupts it begins", async () => {
  const open = [];
  const brain = goalSelector({
    goals: {
      block: {
        priority: 1,
        holds: ['arms'],
        if: ({ time }) => time > 1,
        enter: ({ body }) => open.push(body.openHitboxes.length),
      },
      swipe: {
        priority: 2,
        holds: ['arms'],
        during: hitbox('claw'),
        enter: ({ body }) => open.push(body.openHitboxes.length),
      },
    },
  });
  steps(await room(dummy({ brain, hitboxes: { claw: { width: 1, height: 1 } } })).start(), 120);
  expect(open).toEqual([1, 0]);
});
