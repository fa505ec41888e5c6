import { brainsFor } from 'foekit';
import { hero, topDownHero } from 'foekit/bestiary';
import { aimAhead, distanceBetween, steer } from 'foekit/body';
import { parseLevel } from 'foekit/level';
import { creature, GRAVITY, projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { RandomStream } from '../../src/core/index.js';
import { dummy, ofKind, steps } from '../support/worlds.js';

const DT = 1 / 60;
const NIMBLE = { speed: 5, acceleration: 20 };
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
const dot = (x, y, vx = 0, vy = 0, more = {}) => ({
  ...{ x, y, vx, vy, ...more },
  move(vx, vy) {
    Object.assign(this, { vx, vy });
  },
});

/** Runs plain bodies until `tick` returns true, and gives the seconds that took. */
function run(bodies, seconds, tick, dt = DT) {
  for (let time = 0; time < seconds; time += dt) {
    if (tick() === true) return time;
    for (const body of bodies) Object.assign(body, { x: body.x + body.vx * dt, y: body.y + body.vy * dt });
  }
  return Infinity;
}

describe('steering', () => {
  test('keeps to its top speed and its acceleration, whatever the weights', () => {
    const body = dot(0, 0, -5, 0);
    run([body], 2, () => {
      const before = { ...body };
      steer(body, NIMBLE, DT).seek({ x: 90, y: 40 }, 7).flee({ x: 0, y: 9 }, 3).go();
      expect(Math.hypot(body.vx - before.vx, body.vy - before.vy)).toBeLessThan(20 * DT + 1e-9);
      expect(speedOf(body)).toBeLessThan(5 + 1e-9);
    });
    expect(speedOf(body)).toBeCloseTo(5, 2);
    run([body], 0.3, () => steer(body, NIMBLE, DT).go());
    expect(speedOf(body)).toBe(0);
  });

  test('blends by weight, and two blends can be open at once', () => {
    const [a, b] = [dot(0, 0), dot(0, 0)];
    const first = steer(a, NIMBLE, 1).seek({ x: 9, y: 0 }, 3);
    steer(b, NIMBLE, 1).flee({ x: 9, y: 0 }, 0.5).go();
    first.seek({ x: 0, y: 2 }, 4).go();
    expect([a.vx, a.vy, b.vx, b.vy]).toEqual([3, 4, -2.5, 0].map((value) => expect.closeTo(value)));
  });

  test.each([20, 60, 144])('arrives and stops without overshooting, at %i Hz', (rate) => {
    const body = dot(0, 0);
    const tick = () => {
      steer(body, NIMBLE, 1 / rate)
        .arrive({ x: 10, y: 0 })
        .go();
      expect(body.x).toBeLessThan(10.01);
    };
    run([body], 2.5, tick, 1 / rate);
    expect(body.x).toEqual(expect.closeTo(10, 6));
    expect(body.vx).toEqual(expect.closeTo(0, 6));
  });

  test('a pursuer beats a seeker', () => {
    const [seeking, pursuing] = ['seek', 'pursue'].map((wish) => {
      const [hunter, prey] = [dot(0, 0), dot(-6, 10, 4, 0)];
      return run([hunter, prey], 20, () => {
        steer(hunter, NIMBLE, DT)[wish](prey).go();
        return distanceBetween(hunter, prey) < 0.3;
      });
    });
    expect(pursuing).toBeLessThan(seeking * 0.8);
  });

  test('an evader gives a passing threat more room than one that flees', () => {
    const [fleeing, evading] = ['flee', 'evade'].map((wish) => {
      const [body, threat] = [dot(0, 0.5), dot(-12, 0, 14, 0)];
      let nearest = Infinity;
      run([body, threat], 3, () => {
        steer(body, NIMBLE, DT)[wish](threat).go();
        nearest = Math.min(nearest, distanceBetween(body, threat));
      });
      return nearest;
    });
    expect(evading).toBeGreaterThan(fleeing * 1.3);
  });

  test('a wanderer roams all of a room in smooth curves, clear of its walls', () => {
    const level = parseLevel(`${'.'.repeat(20)}\n`.repeat(20));
    const [body, memory, random] = [dot(10, 10), { wanderAngle: 0 }, new RandomStream(4)];
    const visited = new Set();
    let travelled = 0;
    run([body], 120, () => {
      steer(body, NIMBLE, DT).wander(memory, random).avoidWalls(level, 3, 3).go();
      visited.add([Math.floor(body.x / 5), Math.floor(body.y / 5)].join());
      travelled += speedOf(body) * DT;
    });
    expect(visited.size).toBe(16);
    expect(travelled / 120).toBeGreaterThan(3.5);
  });

  test('bodies on one spot part', () => {
    const heap = Array.from({ length: 6 }, () => dot(3, 3));
    run(heap, 3, () => {
      for (const body of heap) steer(body, NIMBLE, DT).separate(heap, 1).go();
    });
    for (const a of heap) for (const b of heap) if (a !== b) expect(distanceBetween(a, b)).toBeGreaterThan(0.9);
  });

  test('from the side, bodies meet middle to middle, and from above, height does not count', () => {
    const tall = { x: 5, y: 10, height: 3 };
    const [bat, rat] = [dot(0, 9, 0, 0, { height: 1 }), dot(0, 10, 0, 0, { height: 1, perspective: 'top-down' })];
    for (const body of [bat, rat]) steer(body, NIMBLE, 1).seek(tall).go();
    expect([bat.vx, bat.vy, rat.vx, rat.vy]).toEqual([5, 0, 5, 0]);
  });

  test('bad numbers are refused by name', () => {
    const body = dot(0, 0);
    expect(() => steer(body, { speed: 3 }, DT)).toThrow(/steer › acceleration/);
    expect(() => steer(body, NIMBLE, DT).seek({ x: 1, y: NaN }).go()).toThrow(/finite positions/);
    expect(() => steer(body, NIMBLE, DT).wander({}, new RandomStream(1))).toThrow(/memory.wanderAngle/);
    expect(() => aimAhead(body, body, { sped: 3 })).toThrow(/Did you mean "speed"/);
  });

  const level = parseLevel('...\n...');
  const from = (body) => steer({ ...dot(0, 0), ...body }, NIMBLE, DT);
  test.each([
    [() => from({ vx: Number.NaN }).go(), 'steer: expected finite positions, velocities and weights'],
    [() => from({ vy: undefined }).go(), 'steer: expected finite positions, velocities and weights'],
    [
      () =>
        from()
          .separate([{ x: Number.NaN, y: 0 }], 2)
          .go(),
      'steer: expected finite positions',
    ],
    [() => from({ width: Infinity }).avoidWalls(level, 2), 'avoidWalls › body.width: expected a number from 0 to 1000'],
    [() => from({ height: Number.NaN }).avoidWalls(level, 2), 'avoidWalls › body.height: expected a number'],
    [() => from().avoidWalls(undefined, 2), 'avoidWalls › level: expected a level'],
    [() => aimAhead(dot(0, 0), undefined, { speed: 9 }), 'aimAhead › target.x: expected a number'],
    [() => aimAhead(dot(0, 1e200), dot(5, 0), { speed: 9 }), 'aimAhead › shooter.y: expected a number from'],
    [() => aimAhead(dot(0, 0), dot(5, 0), { speed: 1e100 }), 'aimAhead › speed: expected a number from 0 to'],
    [() => aimAhead(dot(0, 0), dot(5, 0), { speed: 9, gravity: 1e200 }), 'aimAhead › gravity: expected a number from'],
    [() => aimAhead(dot(0, 0), dot(5, 0), { speed: 9, gravity: 'no' }), 'aimAhead › gravity: expected a number'],
  ])('%s is refused', (call, message) => expect(call).toThrow(message));
});

describe.each(['side', 'top-down'])('in a %s world', (perspective) => {
  const player = perspective === 'side' ? hero : topDownHero;
  const open = `${'.'.repeat(40)}\n`;

  async function flock(wallWeight) {
    const { machine } = brainsFor()({ name: 'bird', tuning: NIMBLE, memory: { wanderAngle: 0 } });
    const update = ({ body, tuning, memory, random, dt }) => {
      const near = body.within(6).filter(({ kind }) => kind === 'bird');
      const wishes = steer(body, tuning, dt).wander(memory, random, 0.5).separate(near, 1.5, 2);
      wishes.align(near).cohere(near, 0.4).avoidWalls(body.level, 2.5, wallWeight).go();
    };
    const brain = machine({ initial: 'fly', states: { fly: { update } } });
    const bird = creature({ brain, width: 0.5, height: 0.8, health: 1, gravity: 0 });
    const pillar = `${'.'.repeat(24)}####${'.'.repeat(12)}\n`.repeat(4);
    const birds = `${'.....b.b.b.b'.padEnd(40, '.')}\n`.repeat(3);
    const level = `${'#'.repeat(40)}\n${open.repeat(4)}${birds}${pillar}${open.repeat(8)}@\n${'#'.repeat(40)}`;
    const world = await scene({ name: 'aviary', perspective, level, hero: player, cast: { b: bird } }).start();
    const all = ofKind(world, 'bird');
    const tally = { bumps: 0, order: 0, spread: 0, touches: 0 };
    const mean = (list, of) => list.reduce((sum, each) => sum + of(each), 0) / list.length;
    for (let tick = 0; tick < 1200; tick++) {
      const before = all.map(({ x, y }) => ({ x, y }));
      world.step();
      const free = all.map(({ vx, vy }, i) => ({ x: before[i].x + vx * DT, y: before[i].y + vy * DT }));
      tally.bumps += all.filter((each, i) => distanceBetween(each, free[i]) > 1e-6).length;
      const heading = ['vx', 'vy'].map((axis) => mean(all, (each) => each[axis] / speedOf(each)));
      tally.order += Math.hypot(...heading) / 1200;
      tally.spread += mean(all, (each) => distanceBetween(each, all[0])) / 1200;
      tally.touches += all.filter((each) => each.nearest(0.4, ({ kind }) => kind === 'bird')).length;
    }
    return { world, ...tally };
  }

  test('a flock flies together, apart, and off the walls', async () => {
    const { bumps, order, spread, touches } = await flock(5);
    expect(bumps).toBe(0);
    expect(order).toBeGreaterThan(0.7);
    expect(spread).toBeLessThan(4);
    expect(touches).toBeLessThan(50);
    expect((await flock(0)).bumps).toBeGreaterThan(100);
  });

  test('a flock goes on from a save as it would have', async () => {
    const { world } = await flock(5);
    const again = await world.scene.restore(JSON.parse(JSON.stringify(world.save())));
    for (const each of [world, again]) steps(each, 100);
    expect(again.hash()).toBe(world.hash());
  });

  test.each([0, 0.5])('an aimed shot hits a runner, with gravity %d', async (gravity) => {
    const stone = projectile({ name: 'stone', width: 0.1, height: 0.1, gravity });
    const level = `${open.repeat(20)}.D........@\n${'#'.repeat(40)}`;
    const range = scene({ name: 'range', perspective, level, hero: player, cast: { D: dummy({ fires: [stone] }) } });
    const input = { right: true, up: perspective === 'top-down' };
    const harm = async (lead) => {
      const world = await range.start();
      const [runner, thrower] = world.actors;
      steps(world, 20, input);
      const { x, y, height } = runner;
      const aim = aimAhead(thrower, lead ? runner : { x, y, height }, { speed: 25, gravity: gravity * GRAVITY });
      expect(Math.hypot(aim.vx, aim.vy, aim.vz ?? 0)).toBeCloseTo(25, 6);
      expect(-(aim.vz === undefined ? aim.vy : -aim.vz) > Math.abs(aim.vx)).toBe(false);
      thrower.fire('stone', aim);
      steps(world, 150, input);
      return runner.maxHealth - runner.health;
    };
    expect(await harm(true)).toBe(1);
    if (gravity > 0) expect(await harm(false)).toBe(0);
  });
});

test('there is no aim beyond a throw’s range, or at what outruns the shot', () => {
  const from = { x: 0, y: 0 };
  // On the level, the farthest throw is speed² / gravity.
  expect(aimAhead(from, { x: 9.99, y: 0 }, { speed: 10, gravity: 10 })).toBeDefined();
  expect(aimAhead(from, { x: 10.01, y: 0 }, { speed: 10, gravity: 10 })).toBeUndefined();
  expect(aimAhead(from, { x: 5, y: 0, vx: 11 }, { speed: 10 })).toBeUndefined();
  expect(aimAhead(from, { x: 5, y: 0, vx: -11 }, { speed: 10 })).toEqual({ vx: expect.closeTo(10), vy: 0 });
  expect(aimAhead(from, { x: 0, y: 8, vx: 6 }, { speed: 10 })).toEqual({ vx: 6, vy: expect.closeTo(8) });
});
