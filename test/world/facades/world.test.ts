import { huntress } from 'foekit/bestiary';
import { expect, test } from 'vitest';
import { throughJson } from '../../support/brains.js';
import { room, steps } from '../../support/worlds.js';

test('a view is plain data that later steps leave alone', async () => {
  const world = await room(huntress).start();
  steps(world, 40, { slash: true });
  const view = world.view();
  const copy = throughJson(view);
  steps(world, 100, { right: true });
  expect(JSON.stringify(view)).toBe(JSON.stringify(copy));
  expect(copy.actors[0]).toMatchObject({ role: 'hero', attack: 'slash', hitboxes: [{ name: 'ahead' }] });
});

test('a wrong input or time scale changes nothing', async () => {
  const world = await room().start();
  const before = world.hash();
  expect(() => world.step({ left: true, jmup: true })).toThrow('no control "jmup". Did you mean "jump"?');
  expect(() => world.step(1 / 60)).toThrow('the controls that are held');
  for (const scale of [-1, Number.NaN])
    expect(() => {
      world.timeScale = scale;
    }).toThrow('timeScale');
  expect(() => world.spawn('dummy', { x: Number.NaN, y: 0 })).toThrow('spawn › x');
  expect(world.hash()).toBe(before);
});
