import { bots } from 'foekit/lab';
import { tileAt } from 'foekit/level';
import { propsOf } from 'foekit/physics';
import { crates } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { RandomStream } from '../../src/core/index.ts';

/** A pointer that grabs a prop now and then, and waves it about. */
function restlessHand(world) {
  const random = new RandomStream(world.seed);
  let pointer;
  let goal;
  return () => {
    const { all } = propsOf(world);
    if (pointer) pointer = { x: pointer.x + (goal.x - pointer.x) / 5, y: pointer.y + (goal.y - pointer.y) / 5 };
    if (!random.chance(1 / 25) || all.length === 0) return pointer;
    goal = { x: random.between(-5, 39), y: random.between(-2, 24) };
    const { x, y } = random.pick(all);
    pointer = pointer ? undefined : { x, y };
    return pointer;
  };
}

test('random play with many balls crashes nothing, and puts nothing in a wall', async () => {
  for (let seed = 1; seed <= 30; seed++) {
    const world = await crates.start({
      seed,
      set: { 'hero.pushes': seed % 3 > 0, 'fire.every': 0.3 },
    });
    const [bot, hand] = [bots.random(world), restlessHand(world)];
    for (let tick = 0; tick < 180; tick++) {
      const input = { ...bot(world), slow: false, left: tick < 30, pointer: hand() };
      world.step(input, tick === 160 ? [{ set: { view: 'top-down' } }] : []);
      const buried = [world.hero, ...propsOf(world).all].filter(
        ({ x, y }) => tileAt(world.level, Math.floor(x), Math.floor(y - 0.01)) === 'solid',
      );
      expect(
        buried.map(({ kind }) => kind),
        `seed ${seed}, tick ${tick}`,
      ).toEqual([]);
    }
  }
});
