// Faster code must play the same fights. Change a hash only with the rules of its scene.
import { bots } from 'foekit/lab';
import { scenes } from 'foekit/scenes';
import { expect, test } from 'vitest';

test.each([
  ['duel', '62acfefaad39de02'],
  ['patrol', 'ded8c91d411831ff'],
  ['archer', 'a130f7ab827bd26f'],
  ['crates', '68e486db43b26566'],
  ['dungeon', '739c754679056ed5'],
  ['hunt', '504985b3f56b2077'],
  ['horde', '9933d6466c2761a1', { count: 150, torch: 60 }],
])('forty seconds of %s come to %s', async (name, hash, more = {}) => {
  const set = { 'hero.health': 1000, ...more };
  const world = await scenes.find((scene) => scene.name === name).start({ seed: 1, set });
  const bot = bots.random(world);
  for (let tick = 0; tick < 2400; tick++) world.step(bot(world));
  expect(world.hash()).toBe(hash);
});
