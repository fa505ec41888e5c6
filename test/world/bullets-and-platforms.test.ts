// Solid moving platforms stop the bullets of patterns.
import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { pattern } from 'foekit/body';
import { creature, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { steps } from '../support/worlds.ts';

/** A turret fires one bullet at the hero after half a second. A door between them opens after `pause` seconds. */
function range({ pause, solid = true, bullet = {} }) {
  const states = { wait: { after: { seconds: 0.5, to: 'fire' } }, fire: { attack: 'shot', during: pattern('shot') } };
  const turret = creature({
    brain: brainsFor()({ name: 'turret' }).machine({ initial: 'wait', states }),
    width: 1,
    height: 1,
    health: 5,
    patterns: { shot: { aim: 'left', bullet: { speed: 10, radius: 0.1, ...bullet } } },
  });
  const level = [...Array(5).fill('.'.repeat(16)), '.@..X.........T.', '#'.repeat(16)].join('\n');
  return scene({
    name: 'range',
    hero,
    level,
    cast: { T: turret },
    surfaces: { X: { moves: [{ y: -4 }], speed: 8, pause, solid } },
  });
}

test.each([
  ['is closed', { pause: 5 }, 10],
  ['is closed, and the bullet crosses it within a tick', { pause: 5, bullet: { speed: 900 } }, 10],
  ['opens while the bullet flies', { pause: 1 }, 9],
  ['closes while the bullet flies', { pause: 0.25 }, 10],
  ['is one-way', { pause: 5, solid: false }, 9],
  ['is closed, but the bullet passes walls', { pause: 5, bullet: { walls: 'pass' } }, 9],
])('a door that %s', async (_, options, health) => {
  const fight = range(options);
  const world = await fight.start();
  steps(world, 60);
  const restored = await fight.restore(world.save());
  for (const each of [world, restored]) steps(each, 90);
  expect([world.hero.health, restored.hash()]).toEqual([health, world.hash()]);
});
