// Bullets among many actors, where they are found through the spatial index, and many shooters share one pool.
import { parseLevel } from 'foekit/level';
import { MAX_BULLETS, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { RandomStream } from '../../../../src/core/index.js';
import { sized } from '../../../support/size.js';
import { steps } from '../../../support/worlds.js';
import { countIn, firing, listOf, range, SIZE, target, turret } from './range.js';

const [PARTS, TOLERANCE] = [32, 0.04];
const FLOATING = { gravity: 0, team: 'hero', health: 1e6 };

/** Each sort of victim, with the distance of a point from its hurtbox. The point is given from the victim's middle. */
const VICTIMS = {
  round: { config: { hurtboxes: { core: { radius: 0.6 } } }, gap: (x, y) => Math.hypot(x, y) - 0.6 },
  square: {
    config: { hurtboxes: undefined },
    gap: (x, y) => Math.hypot(Math.max(Math.abs(x) - 0.5, 0), Math.max(Math.abs(y) - 0.5, 0)),
  },
};

/** Moves one straight bullet through a tick in small steps. It says whether the bullet surely hits, and whom it may hit. */
function flyNaively(bullet, seconds, victims, isSolid) {
  const [x, y] = [bullet.x, bullet.y];
  const near = victims.filter(({ from }) => Math.hypot(from.x - x, from.y - y) < 4);
  const mayHit = new Set();
  bullet.x += bullet.vx * seconds;
  bullet.y += bullet.vy * seconds;
  let mayStop = false;
  for (let part = 0; part <= PARTS; part++) {
    const share = part / PARTS;
    const [atX, atY] = [x + bullet.vx * seconds * share, y + bullet.vy * seconds * share];
    const walls = [-1, 1].flatMap((i) => [-1, 1].map((j) => isSolid(atX + i * TOLERANCE, atY + j * TOLERANCE)));
    mayStop ||= walls.includes(true);
    let hits = false;
    for (const { actor, from, to } of near) {
      const [apartX, apartY] = [atX - from.x - (to.x - from.x) * share, atY - from.y - (to.y - from.y) * share];
      const gap = VICTIMS[actor.kind].gap(apartX, apartY) - bullet.radius;
      if (gap < TOLERANCE) mayHit.add(actor);
      hits ||= gap < -TOLERANCE;
    }
    if (hits || !walls.includes(false)) return { isGone: true, hits: hits && !mayStop, mayHit };
  }
  return { isGone: mayStop || mayHit.size > 0 ? undefined : false, hits: false, mayHit };
}

test.each([
  ['top-down', 5],
  ['top-down', 120],
  ['side', 5],
  ['side', 40],
])(
  '%s, with %d victims that move and teleport, and walls that come and go, each tick agrees with a naive simulation',
  async (perspective, count) => {
    const random = new RandomStream(count);
    const place = () => ({ x: random.between(10, 30), y: random.between(10, 30) });
    const patterns = Object.fromEntries(
      [1, 3, 40].map((count) => [`of${count}`, { count, bullet: { speed: 13, radius: 0.2 } }]),
    );
    const [round, square] = Object.entries(VICTIMS).map(([name, { config }]) =>
      target({ name, ...FLOATING, ...config }),
    );
    const level = { ...parseLevel(`${'.'.repeat(SIZE)}\n`.repeat(SIZE)), spawns: [{ type: '@', x: 20, y: 30 }] };
    const cast = { T: turret(patterns, { gravity: 0 }), s: square };
    const world = await scene({
      name: 'crowd',
      perspective,
      level,
      hero: round,
      cast,
      outcome: () => undefined,
    }).start();
    const foe = world.spawn('turret', { x: 2, y: 2 });
    const actors = [
      world.hero,
      ...Array.from({ length: count - 1 }, (_, i) => world.spawn(i % 2 ? 'round' : 'square', place())),
    ];
    const middleOf = ({ x, y }) => ({ x, y: perspective === 'side' ? y - 0.5 : y });
    const walls = new Set();
    const isSolid = (x, y) =>
      Math.min(x, y) < 0 || Math.max(x, y) > SIZE || walls.has(Math.floor(y) * SIZE + Math.floor(x));
    let [bullets, total] = [[], 0];

    for (let tick = 0; tick < sized(150, 1500); tick++) {
      // The walls are outside the victims' area, so that no victim is pushed out of one.
      const [column, row] = [random.pick([3, 4, 35, 36]), Math.floor(random.between(5, 35))];
      if (!walls.delete(row * SIZE + column)) walls.add(row * SIZE + column);
      world.setTile(column, row, isSolid(column, row) ? 'solid' : 'empty');
      for (const actor of actors) {
        const { x, y } = place();
        if (random.next() < 0.03 || Math.max(Math.abs(actor.x - 20), Math.abs(actor.y - 20)) > 11) actor.teleport(x, y);
        actor.move(random.between(-15, 15), random.between(-15, 15));
      }
      const [at, angle, size] = [place(), random.between(0, 7), random.pick([1, 1, 3, 3, 3, 40])];
      foe.firePattern(`of${size}`, { at, toward: { x: at.x + Math.cos(angle), y: at.y + Math.sin(angle) } });
      for (let i = 0, turn = (2 * Math.PI) / size; i < size; i++)
        bullets.push({ ...at, vx: 13 * Math.cos(angle + i * turn), vy: 13 * Math.sin(angle + i * turn), radius: 0.2 });

      const before = actors.map((actor) => ({ actor, from: middleOf(actor), health: actor.health }));
      world.timeScale = random.pick([0.3, 1, 1, 2]);
      const twin = tick % 25 === 0 ? await world.scene.restore(world.save()) : undefined;
      world.step();
      twin?.step();
      if (twin) expect(twin.hash()).toBe(world.hash());

      const victims = before.map((each) => ({ ...each, to: middleOf(each.actor) }));
      const results = bullets.map((bullet) => flyNaively(bullet, world.timeScale / 60, victims, isSolid));
      // A view lists its bullets in the order in which they were fired.
      const { x, y, count: shown } = world.view().bullets;
      let next = 0;
      const isShown = bullets.map(
        (each) => next < shown && Math.hypot(x[next] - each.x, y[next] - each.y) < 1e-4 && ++next > 0,
      );
      expect([next, results.filter(({ isGone }, i) => isGone === isShown[i])], `tick ${tick}`).toEqual([shown, []]);
      const gone = results.filter((_, i) => !isShown[i]);
      const lost = victims.map(({ actor, health }) => health - actor.health);
      expect(victims.filter(({ actor }, i) => lost[i] > gone.filter(({ mayHit }) => mayHit.has(actor)).length)).toEqual(
        [],
      );
      const hits = lost.reduce((sum, each) => sum + each);
      expect(hits).toBeGreaterThanOrEqual(gone.filter((each) => each.hits).length);
      expect(hits).toBeLessThanOrEqual(gone.length);
      bullets = bullets.filter((_, i) => isShown[i]);
      total += hits;
    }
    expect(total).toBeGreaterThan(30);
  },
);

test("a hero's pattern aims at the nearest living enemy of a crowd, however far that is", async () => {
  const hero = target({ patterns: { shot: { aim: 'target', bullet: { speed: 1 } } } });
  const world = await range(turret({}), { hero }).start();
  const random = new RandomStream(3);
  for (let i = 0; i < 40; i++) world.spawn('turret', { x: random.between(1, 39), y: random.between(1, 39) });
  const distanceTo = ({ x, y }) => Math.hypot(x - world.hero.x, y - world.hero.y);
  for (const foe of world.actors.slice(1).toSorted((a, b) => distanceTo(a) - distanceTo(b))) {
    world.hero.clearBullets();
    world.hero.firePattern('shot');
    expect(world.view().bullets.vx[0]).toBeCloseTo((foe.x - world.hero.x) / distanceTo(foe), 9);
    foe.health = 0;
  }
});

test('a stop or a clearing takes what was fired before it, and a rewind undoes it', async () => {
  const { world, foe } = await firing({ repeat: 2, every: 0.5, bullet: { speed: 1 } });
  const start = world.snapshot();
  const fireFrom = (y) => foe.firePattern('shot', { at: { x: 5, y } });
  const rowsAfter = (act) => {
    world.rewind(start);
    act();
    return listOf(steps(world, 60) && world.view().bullets, 'y').flat();
  };
  expect(rowsAfter(() => [fireFrom(1), foe.stopPattern('shot'), fireFrom(2)])).toEqual([20, 1, 2, 2]);
  expect(rowsAfter(() => [fireFrom(1), foe.clearBullets(), fireFrom(2)])).toEqual([2, 2]);
  foe.clearBullets();
  expect(rowsAfter(() => {})).toEqual([20, 20]);
});

test('a clearing makes room at once in a pool that is full', async () => {
  const { world, foe } = await firing({ count: MAX_BULLETS, fire: { repeat: 2, every: 0.01, bullet: { speed: 1 } } });
  foe.clearBullets();
  foe.firePattern('shot', { at: { x: 5, y: 5 } });
  const { count, x } = world.view().bullets;
  expect([count, x[0], world.save().state.bullets.emitters.length]).toEqual([MAX_BULLETS, 5, 1]);
  world.step();
  expect(countIn(world)).toBe(MAX_BULLETS);
});
