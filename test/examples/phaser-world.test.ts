import { check } from 'foekit/lab';
import { expect, test } from 'vitest';
import { ANIMATIONS } from '../../examples/phaser-world/animations.ts';
import glade from '../../examples/phaser-world/glade.ts';
import { until } from '../support/worlds.js';

test('the lab can test the scene with no Phaser, and finds no fault', async () => {
  expect((await check(glade, { runs: 0 })).findings).toEqual([]);
});

test('the moth fires when its animation reaches the fourth frame', async () => {
  const world = await glade.start();
  const { brain } = world.actors.find(({ kind }) => kind === 'moth');
  until(world, () => world.view().bullets.count > 0);
  const { frames } = ANIMATIONS.find(({ key }) => key === 'moth-flare');
  const windUp = (frames[0].duration + frames[1].duration + frames[2].duration) / 1000;
  expect(brain.clips[0].time).toBeGreaterThanOrEqual(windUp);
  expect(brain.clips[0].time).toBeLessThan(windUp + 2 / 60);
});
