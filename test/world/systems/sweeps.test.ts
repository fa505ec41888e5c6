// Hitboxes and harmful bodies that move far in one tick.
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummy, steps } from '../../support/worlds.js';

const BLADE = { hitboxes: { blade: { width: 0.5, height: 0.5 } } };
const WEAPONS = [
  ['a hitbox', BLADE, (foe) => foe.openHitbox('blade')],
  ['a body', { contactDamage: 1 }, () => {}],
];
const thin = (config) => dummy({ width: 0.5, height: 1, gravity: 0, ...config });

describe.each(['side', 'top-down'])('%s', (perspective) => {
  /** The hero is at 100.5, 10, and the foe is to his right. */
  async function lane(foeConfig, { heroConfig, crowd = 0, gap = 10 } = {}) {
    const hero = thin({ name: 'hero', team: 'hero', ...heroConfig });
    const level = `@.D\n${`${'.'.repeat(200)}\n`.repeat(30)}`;
    const world = await scene({ name: 'lane', perspective, level, hero, cast: { D: thin(foeConfig) } }).start();
    for (let i = 0; i < crowd; i++) world.spawn('hero', { x: i + 1, y: 28 });
    world.hero.teleport(100.5, 10);
    world.actors[1].teleport(100.5 + gap, 10);
    return { world, hero: world.hero, foe: world.actors[1] };
  }

  describe.each(WEAPONS)('%s', (_, config, arm) => {
    test.each([
      [-77, 0, 0],
      [-240, 0, 0],
      [-1e6, 0, 0],
      [0, 240, 0],
      [-120, 120, 0],
      [-900, 300, 20],
    ])('hits once from any start, at %i against a victim at %i, with %i others', async (speed, heroSpeed, crowd) => {
      for (let gap = 10; gap < 14; gap += 0.25) {
        const { world, hero, foe } = await lane(config, { crowd, gap });
        arm(foe);
        foe.move(speed, 0);
        hero.move(heroSpeed, 0);
        steps(world, 15);
        expect(hero.health, `from ${gap}`).toBe(99);
      }
    });

    test.each([
      [240, 99],
      [600, 100],
    ])('meets a victim that crosses its path at %i only if both are there at once', async (speed, health) => {
      const { world, hero, foe } = await lane(config, { gap: 2 });
      arm(foe);
      hero.teleport(100.5, 8);
      hero.move(0, speed);
      foe.move(-240, 0);
      world.step();
      expect(hero.health).toBe(health);
    });

    test('throws its victim along the dash', async () => {
      const { world, hero, foe } = await lane(config, { heroConfig: { knockback: 10 }, gap: 2 });
      arm(foe);
      foe.move(-600, 0);
      expect(world.step()).toMatchObject([{ type: 'hit', facing: -1 }]);
      world.step();
      expect(hero.x).toBeLessThan(100.5);
    });

    test.each([
      ['its owner is teleported', ({ foe }) => foe.teleport(90, 10)],
      ['the victim is teleported', ({ hero }) => hero.teleport(120, 10)],
      ["its owner's x is written", ({ foe }) => Object.assign(foe, { x: 90 })],
      ['its owner gets on a mount', ({ foe, world }) => foe.ride(world.spawn('hero', { x: 90, y: 10.5 }))],
    ])('hits nothing on the way when %s', async (_how, jump) => {
      const fight = await lane(config, { heroConfig: { seat: 0.1 } });
      arm(fight.foe);
      fight.world.step();
      jump(fight);
      steps(fight.world, 2);
      expect(fight.hero.health).toBe(100);
    });
  });

  test('a hitbox that opens on its victim hits, although its owner leaves at once', async () => {
    const { world, hero, foe } = await lane(BLADE, { gap: 0 });
    foe.openHitbox('blade');
    foe.move(-240, 0);
    world.step();
    expect(hero.health).toBe(99);
  });

  test('a strike is not swept', async () => {
    const { world, hero, foe } = await lane(BLADE, { gap: 2 });
    foe.move(-240, 0);
    world.step();
    foe.strike('blade');
    expect(hero.health).toBe(100);
  });

  test.each([
    [100, perspective === 'side' ? 99 : 100],
    [97, 99],
  ])('from above, a wall at column %i counts only if it is between the two as they meet', async (column, health) => {
    const { world, hero, foe } = await lane({ hitboxes: { blade: { width: 0.5, height: 6 } } }, { gap: 6 });
    hero.teleport(100.5, 12.5);
    world.setTile(column, 11, 'solid');
    foe.openHitbox('blade');
    foe.move(-720, 0);
    world.step();
    expect(hero.health).toBe(health);
  });
});
