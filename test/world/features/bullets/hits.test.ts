// How bullets meet actors and walls.
import { describe, expect, test } from 'vitest';
import { RandomStream } from '../../../../src/core/index.js';
import { sized } from '../../../support/size.js';
import { steps, traced } from '../../../support/worlds.js';
import { countIn, firing, listOf, range, target, turret } from './range.js';

const aimed = (bullet = {}) => ({ aim: 'target', bullet: { speed: 10, ...bullet } });
const hitsIn = (entries) => entries.filter(({ event }) => event === 'hit');

test('a bullet hits once, with its damage and its shooter, and throws its victim along its flight', async () => {
  const { world, hero } = await firing(aimed({ damage: 3, force: 2 }), { hero: target({ knockback: 6 }) });
  const entries = traced(world);
  steps(world, 120);
  // The two radii make 0.4 tiles, so it touches after 9.6 tiles.
  expect(hitsIn(entries)).toMatchObject([{ tick: 58, name: 'shot', damage: 3, attacker: 2, hurtbox: 'core' }]);
  expect([hero.health, hero.x, countIn(world)]).toEqual([997, 20, 0]);
  expect(hero.y).toBeGreaterThan(31);
});

test.each([
  ['is dodging', (hero) => Object.assign(hero, { dodging: true })],
  ['is invulnerable', (hero) => hero.hurt({ attack: 'scratch', damage: 0 })],
  ["is safe from the lab's muted attacks", (hero) => hero.world.staging.isolate(2, ['shot'])],
])('a bullet passes through a hero who %s', async (_, protect) => {
  const { world, hero } = await firing({ delay: 0.1, ...aimed() }, { hero: target({ invulnerability: 5 }) });
  protect(hero);
  steps(world, 90);
  expect([hero.health, countIn(world)]).toEqual([1000, 1]);
});

test('a bullet passes its own team, and hits only the first enemy in its way', async () => {
  const { world, hero } = await firing(aimed({ speed: 5000 }));
  const [ally, nearer] = [world.spawn('turret', { x: 20, y: 23 }), world.spawn('target', { x: 20, y: 26 })];
  const other = await firing(aimed({ speed: 5000 }), { hero: target({ team: 'hero' }) });
  const shield = other.world.spawn('target', { x: 20, y: 26 });
  for (const each of [world, other.world]) each.step();
  expect([ally, nearer, hero].map(({ health }) => health)).toEqual([100, 1000, 999]);
  expect([shield.health, other.hero.health]).toEqual([999, 1000]);
});

describe('an answer', () => {
  const guarded = (result) => ({ hero: target({ defences: { guard: { result, always: true } } }) });

  test.each(['blocked', 'parried', 'absorbed'])('uses up a bullet that is %s', async (result) => {
    const { world, hero } = await firing(aimed(), guarded(result));
    const entries = traced(world);
    steps(world, 70);
    expect([hitsIn(entries).map((hit) => hit.result), hero.health, countIn(world)]).toEqual([[result], 1000, 0]);
  });

  test("sends a reflected bullet straight back, on the defender's team", async () => {
    const split = { bullet: { speed: 1 } };
    const { world, foe } = await firing(aimed({ damage: 7, homing: 5, lifetime: 1.2, split }), guarded('reflected'));
    steps(world, 70);
    expect(listOf(world.view().bullets, 'x', 'vx', 'vy')).toEqual([[20, 0, -10]]);
    expect(world.view().bullets.styles).toMatchObject([{ team: 'hero' }]);
    const restored = await world.scene.restore(world.save());
    for (const each of [world, restored]) steps(each, 60);
    expect([foe.health, countIn(world), restored.hash()]).toEqual([93, 0, world.hash()]);
  });

  test("heeds a bullet's tags", async () => {
    const { world, hero } = await firing(aimed({ tags: ['unblockable'] }), guarded('blocked'));
    steps(world, 70);
    expect(hero.health).toBe(999);
  });
});

test('code that a hit runs may clear and fire bullets', async () => {
  const die = ({ body }) => {
    body.world.actor(2).clearBullets();
    body.firePattern('burst');
  };
  const hero = target({ health: 1, die, patterns: { burst: { count: 3, bullet: { speed: 1 } } } });
  const { world } = await firing({ count: 8, ...aimed() }, { hero });
  steps(world, 70);
  expect(world.view().bullets).toMatchObject({ count: 3, styles: [{ team: 'hero' }] });
});

describe('a wall', () => {
  test.each([
    [{}, 1000],
    [{ speed: 1e6 }, 1000],
    [{ homing: 3 }, 1000],
    [{ lifetime: 0.7, split: aimed() }, 1000],
    [{ walls: 'pass' }, 999],
  ])('between a bullet with %o and the hero leaves him %d health', async (bullet, health) => {
    const { world, hero } = await firing(aimed(bullet));
    for (const column of [19, 20]) world.setTile(column, 25, 'solid');
    steps(world, 120);
    expect([hero.health, countIn(world)]).toEqual([health, 0]);
  });

  test('that is removed brings no bullet back, and one that is built behind a bullet does not stop it', async () => {
    const { world } = await firing({ count: 2, x: 0.5, y: 0.5, bullet: { speed: 10 } });
    world.setTile(23, 20, 'solid');
    steps(world, 30);
    const before = world.snapshot();
    world.setTile(23, 20, 'empty');
    world.setTile(17, 19, 'solid');
    steps(world, 30);
    expect(listOf(world.view().bullets, 'x', 'y')).toEqual([[9.5, 19.5]]);
    world.rewind(before);
    world.setTile(12, 19, 'solid');
    steps(world, 30);
    expect(countIn(world)).toBe(0);
  });

  test("at the level's edge stops a bullet, and one that passes walls goes 8 tiles farther", async () => {
    const { world } = await firing({
      aim: 'up',
      fire: [{ bullet: { speed: 10 } }, { bullet: { speed: 10, walls: 'pass' } }],
    });
    const counts = [119, 2, 46, 2].map((ticks) => steps(world, ticks) && countIn(world));
    expect(counts).toEqual([2, 1, 1, 0]);
  });
});

describe('nothing tunnels', () => {
  test.each([
    [1e6, 1],
    [777, 1],
    [10, 1000],
  ])('at a speed of %d and a time scale of %d', async (speed, timeScale) => {
    const { world, hero } = await firing({ delay: 0.004, ...aimed({ speed, radius: 0.01 }) });
    Object.assign(world, { timeScale }).step();
    steps(world, 2);
    expect(hero.health).toBe(999);
  });

  test('when the hero dashes through a bullet that is at rest', async () => {
    const { world, hero } = await firing({ aim: 'down', x: 5, bullet: { speed: 0, radius: 0.01 } });
    hero.move(0, -480);
    world.step();
    expect([hero.y, hero.health]).toEqual([22, 999]);
  });

  test('when a bullet goes out and comes back within one tick', async () => {
    const { world, hero } = await firing(
      aimed({
        speed: [
          [0, 60],
          [1, -60],
        ],
      }),
    );
    Object.assign(world, { timeScale: 60 }).step();
    expect(hero.health).toBe(999);
  });
});

test('hits agree with a brute-force simulation, for random patterns and a hero who moves', async () => {
  const random = new RandomStream(20);
  const [RADIUS, TICKS, PARTS, TOLERANCE] = [0.25, 100, 40, 0.03];
  let total = 0;
  for (let round = 0; round < sized(60, 600); round++) {
    const bullet = {
      speed: random.between(3, 30),
      turn: random.pick([0, random.between(-1.5, 1.5)]),
      radius: random.between(0.05, 0.6),
      lifetime: random.between(0.5, 2),
      walls: 'pass',
    };
    const shot = {
      repeat: 3,
      every: random.between(0, 0.3),
      spin: random.between(-1, 1),
      speedStep: random.between(0, 0.3),
      count: 30,
      x: random.between(0, 2),
      bullet,
    };
    const start = { x: random.between(14, 26), y: random.between(14, 26) };
    const velocity = { x: random.between(-7, 7), y: random.between(-7, 7) };
    const world = await range(turret({ shot })).start();
    world.hero.teleport(start.x, start.y);
    world.hero.move(velocity.x, velocity.y);
    world.actor(2).firePattern('shot');
    steps(world, TICKS);

    const gaps = [];
    for (let i = 0; i < shot.repeat * shot.count; i++) {
      const repeat = Math.floor(i / shot.count);
      let angle = repeat * shot.spin + (2 * Math.PI * i) / shot.count;
      let [x, y, gap] = [20 + shot.x * Math.cos(angle), 20 + shot.x * Math.sin(angle), Infinity];
      const [speed, dt] = [bullet.speed * (1 + repeat * shot.speedStep), 1 / 60 / PARTS];
      const end = Math.min(TICKS / 60, repeat * shot.every + bullet.lifetime);
      for (let time = repeat * shot.every; time <= end; time += dt, angle += bullet.turn * dt) {
        const apart = Math.hypot(x - start.x - velocity.x * time, y - start.y - velocity.y * time);
        gap = Math.min(gap, apart - RADIUS - bullet.radius);
        [x, y] = [x + Math.cos(angle) * speed * dt, y + Math.sin(angle) * speed * dt];
      }
      gaps.push(gap);
    }
    const hits = 1000 - world.hero.health;
    expect(hits, `round ${round}`).toBeGreaterThanOrEqual(gaps.filter((gap) => gap < -TOLERANCE).length);
    expect(hits, `round ${round}`).toBeLessThanOrEqual(gaps.filter((gap) => gap < TOLERANCE).length);
    total += hits;
  }
  expect(total).toBeGreaterThan(100);
});
