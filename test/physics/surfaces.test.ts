// Props on slopes, ladders and moving platforms.
import { crates } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { yard } from '../support/props.ts';
import { levelOf } from '../support/surfaces.ts';
import { steps } from '../support/worlds.ts';

const SMALL = { width: 1, height: 1 };
const air = (rows) => Array(rows).fill('.'.repeat(30));
const yardOf = (rows, more) => yard({ level: levelOf([...rows, '.'.repeat(29).concat('@'), '#'.repeat(30)], more) });
const hill = Array.from({ length: 8 }, (_, row) => `${'#'.repeat(row + 1)}\\`.padEnd(30, '.'));

test('a slippery crate slides down a whole slope without catching, and a rough one rests on a gentle slope', async () => {
  const { world, add } = await yardOf([...air(3), ...hill]);
  const crate = add(2.5, 3.7, { ...SMALL, friction: 0 });
  let speed = 0;
  for (let tick = 0; tick < 200 && crate.x < 9; tick++) {
    world.step();
    expect(crate.vx).toBeGreaterThan(speed - 0.05);
    expect(crate.y).toBeLessThan(crate.x + 2 - 0.45);
    speed = crate.vx;
  }
  expect(crate.x).toBeGreaterThanOrEqual(9);

  const gentle = await yardOf([...air(3), '#cd'.padEnd(30, '.'), '###'.padEnd(30, '.')]);
  const rough = gentle.add(2, 2.7, { ...SMALL, friction: 1 });
  steps(gentle.world, 240);
  expect([rough.asleep, rough.angle]).toEqual([true, expect.closeTo(Math.atan(0.5), 1)]);
});

test("a crate stands on a ladder's top", async () => {
  const { world, add } = await yardOf([...air(3), ...Array(4).fill('....H'.padEnd(30, '.'))]);
  const crate = add(4.5, 1, SMALL);
  steps(world, 90);
  expect(crate.y).toBeCloseTo(2.5, 1);
});

test.each([false, true])('a platform carries a sleeping crate, and saves stay exact (solid: %s)', async (solid) => {
  const more = { '-': { moves: [{ x: 8, y: -2 }], speed: 2, pause: 3, solid } };
  const { world, add } = await yardOf([...air(5), '..----'.padEnd(30, '.'), ...air(3)], more);
  const crate = add(4, 4.5, SMALL);
  steps(world, 175);
  expect(crate.asleep).toBe(true);
  steps(world, 60);
  const [snapshot, restored] = [world.snapshot(), await crates.restore(JSON.parse(JSON.stringify(world.save())))];
  steps(world, 240);
  expect([crate.x, crate.y]).toEqual([expect.closeTo(12, 0), expect.closeTo(2.5, 1)]);
  const hash = world.hash();
  world.rewind(snapshot);
  for (const each of [world, restored]) steps(each, 240);
  expect([world.hash(), restored.hash()]).toEqual([hash, hash]);
});

test('a solid platform pushes a crate along, and a one-way platform comes down past it', async () => {
  const pushed = await yardOf(air(3).concat('XX'.padEnd(30, '.')), { X: { moves: [{ x: 8 }], solid: true, pause: 2 } });
  const crate = pushed.add(5, 4);
  steps(pushed.world, 400);
  expect(crate.x).toBeGreaterThan(10.9);

  const passed = await yardOf(['...----'.padEnd(30, '.'), ...air(3)], { '-': { moves: [{ y: 6 }], pause: 2 } });
  const still = passed.add(5, 4);
  steps(passed.world, 320);
  expect([still.x, still.y]).toEqual([expect.closeTo(5), expect.closeTo(4, 1)]);
});
