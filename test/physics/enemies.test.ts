import { archer, topDownHero } from 'foekit/bestiary';
import { canSee, middleOf } from 'foekit/body';
import { findPath } from 'foekit/nav';
import { physics, prop } from 'foekit/physics';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { drag, FLOOR, hall, yard } from '../support/props.ts';
import { ofKind, steps, traced, until } from '../support/worlds.ts';

const crate = prop({ name: 'crate', width: 2, height: 2, pickable: true, damage: 3 });
const pane = prop({ name: 'pane', width: 0.2, height: 6, mode: 'static', breaks: { by: ['arrow'], pieces: 2 } });
const range = (config = {}) =>
  scene({
    name: 'range',
    perspective: 'top-down',
    level: hall(),
    hero: topDownHero,
    cast: { A: archer },
    physics: physics({ kinds: [crate, pane] }),
    outcome: () => undefined,
    ...config,
  });

async function archery(config) {
  const made = await yard({ scene: range(config), set: { 'hero.health': 1000 } });
  made.hero.teleport(10, 6);
  return { ...made, foe: made.world.spawn('archer', { x: 18, y: 6 }) };
}

const patrolling = async (set = {}) => {
  const made = await yard();
  return { ...made, guard: made.world.spawn('patroller', { x: 20, y: FLOOR, set }) };
};

describe('a patroller', () => {
  test('turns at a crate as at a wall, and does not see the hero behind it', async () => {
    const { world, hero, guard, add } = await patrolling();
    const box = add(25);
    hero.teleport(30, FLOOR);
    const trace = traced(world);
    until(world, () => guard.facing === -1);
    expect(guard.x).toBeCloseTo(23.3, 1);
    expect(box.x).toBeCloseTo(25);
    expect(trace.filter(({ name }) => name === 'battle')).toEqual([]);
  });

  test('sees him once the crate has gone', async () => {
    const { world, hero, guard, add } = await patrolling();
    const box = add(25);
    hero.teleport(30, FLOOR);
    steps(world, 30);
    expect(guard.brain.states).not.toContain('battle');
    box.remove();
    world.step();
    expect(guard.brain.states).toContain('battle');
  });

  test('that pushes walks on, and shoves it', async () => {
    const { world, guard, add } = await patrolling({ pushes: true });
    const box = add(23);
    steps(world, 420);
    expect(guard.facing).toBe(1);
    expect(box.x).toBeGreaterThan(28);
  });

  test('paces the top of a crate without falling off', async () => {
    const { world, guard, add } = await patrolling();
    add(30, 11, { width: 4 });
    guard.teleport(30, 9.9);
    const places = steps(world, 20) && Array.from({ length: 900 }, () => world.step() && [guard.x, guard.y]);
    expect(Math.max(...places.map(([, y]) => y))).toBeLessThan(10.05);
    expect(Math.max(...places.map(([x]) => x)) - Math.min(...places.map(([x]) => x))).toBeGreaterThan(2.5);
  });

  test('is hurt once by a thrown crate or a ball, but not by one that only falls', async () => {
    const { world, hero, guard, add } = await patrolling({ health: 10, speed: 0, knockback: 0, sight: 0 });
    const trace = traced(world);
    const fallen = add(20, 5);
    steps(world, 60);
    fallen.remove();
    expect(guard.health).toBe(10);

    const thrown = add(10);
    drag(world, thrown, 8, 1.2, -0.1);
    steps(world, 120);
    thrown.remove();
    hero.teleport(16, FLOOR);
    world.step({ fire: true });
    steps(world, 120);
    const hits = trace.filter(({ event }) => event === 'hit');
    expect(hits.map(({ kind, name, attacker }) => [kind, name, attacker])).toEqual([
      ['patroller', 'crate', hero.id],
      ['patroller', 'ball', hero.id],
    ]);
  });

  test('is hurt by a crate that is dropped on it, and the hero is not', async () => {
    const { world, hero, guard, add } = await patrolling({ speed: 0 });
    for (const x of [20, 5.5]) {
      drag(world, add(x, 5), 10, 0);
      steps(world, 60);
    }
    expect(guard.health).toBe(2);
    expect(hero.health).toBe(10);
  });
});

describe('an archer', () => {
  test('cannot see through a crate, which the world’s own level does not hold', async () => {
    const { world, hero, foe, add } = await archery();
    add(14, 6);
    expect([foe.level, world.level].map((level) => canSee({ level, ...middleOf(foe) }, hero, { range: 20 }))).toEqual([
      false,
      true,
    ]);
  });

  test('has its arrows stopped by one, at any speed', async () => {
    for (const vx of [-20, -600]) {
      const { world, hero, foe, add } = await archery();
      foe.thinking = false;
      add(14, 6);
      foe.fire('arrow', { vx, z: 1.5 });
      const effects = steps(world, 30);
      expect(effects.find(({ type }) => type === 'break')).toMatchObject({ name: 'arrow', x: expect.closeTo(15.1, 0) });
      expect(hero.health).toBe(1000);
      expect(ofKind(world, 'arrow')).toEqual([]);
    }
  });

  test('shatters what arrows are a trigger of', async () => {
    const { world, foe, props, add } = await archery();
    const glass = add(14, 6, {}, 'pane');
    foe.fire('arrow', { vx: -30, z: 1.5 });
    steps(world, 20);
    expect(props.has(glass.id)).toBe(false);
  });

  test.each([0, 0.4, 0.8])('walks round a crate, turned by %d, that comes between them, and shoots', async (angle) => {
    const { world, hero, foe, add } = await archery();
    until(world, () => foe.brain.memory.seesTarget);
    const box = add((hero.x + foe.x) / 2, 6, { height: 5, mode: 'static' });
    box.teleport(box.x, (hero.y + foe.y) / 2, angle);
    world.step();
    expect(canSee(foe, hero, { range: 20 })).toBe(false);
    until(world, () => hero.health < 1000, {}, 900);
  });

  test('finds a route round props, where one that pushes goes straight', async () => {
    const { hero, foe, add } = await archery();
    add(14, 6.5);
    const lengths = [foe, hero].map(({ level }) => findPath(level, { x: 10, y: 6 }, { x: 18, y: 6 }).length);
    expect(lengths[0]).toBeGreaterThan(9);
    expect(lengths[1]).toBe(8);
  });
});

describe('layers', () => {
  test('a pair that is set to false passes through each other, and the table is a tunable', async () => {
    const { world, hero, foe, add } = await archery({ layers: { crate: { hero: false, crate: false } } });
    foe.remove();
    const [first, second] = [add(13, 6), add(16, 6)];
    first.impulse(30, 0);
    steps(world, 120, { right: true });
    expect(hero.x).toBeGreaterThan(21);
    expect(first.x).toBeGreaterThan(18.5);
    expect(second.x).toBe(16);
    world.step({}, [{ set: { 'layers.crate.hero': true } }]);
    steps(world, 120, { left: true });
    expect(first.x).toBeLessThan(12);
    expect(second.x).toBeLessThan(12);
  });
});
