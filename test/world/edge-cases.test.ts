// Rare values and places, and the order of a save's keys.
import { creature, projectile, scene } from 'foekit/world';
import { expect, test } from 'vitest';

const dart = projectile({ name: 'dart', width: 0.2, height: 0.2 });
const kind = (name, more) => creature({ name, width: 1, height: 1, health: 5, fires: [dart], ...more });
const level = '........\n.@..o.b.\n########';
const cast = { o: kind('ogre'), b: kind('bat', { gravity: 0 }) };
const start = (perspective) => scene({ name: 'yard', perspective, hero: kind('knight'), cast, level }).start();

test('a creature that is put beside the level is moved back into it, and one below the level dies', async () => {
  const world = await start('side');
  const [, ogre, bat] = world.actors;
  ogre.teleport(-100, 2);
  bat.teleport(4, 1000);
  world.step();
  expect(ogre).toMatchObject({ health: 5, x: 0.5, y: 2 });
  expect(bat.health).toBe(0);
});

test('a move turns a vy of -0 into 0, for a flier and for a shot seen from above', async () => {
  const side = await start('side');
  const bat = side.actors[2];
  bat.teleport(6, 1);
  bat.move(-1, -0);
  side.step();
  expect(bat.vy).toBe(0);

  const above = await start('top-down');
  above.actors[1].fire('dart', { vx: -1, vy: -0 });
  above.step();
  expect(above.actors[3].vy).toBe(0);
});

test("a save has an actor's keys in a fixed order, which an error follows too", async () => {
  const world = await start('side');
  const [, ogre, bat] = world.actors;
  ogre.fire('dart', { vx: 1, damage: 2 });
  ogre.ride(bat);
  ogre.lookAt(bat);
  const save = JSON.parse(JSON.stringify(world.save()));
  const keysOf = (index) => Object.keys(save.state.actors[index]).join(' ');
  expect(keysOf(1)).toBe('id kind team x y health onFloor clock mount gaze');
  expect(keysOf(3)).toBe('id kind team x y health shooter touch load vx expiresIn');

  save.state.actors[1].qqqqqqq = 1;
  await expect(world.scene.restore(save)).rejects.toThrow('"y", "health", "shooter", "touch", "load", "vx"');
});
