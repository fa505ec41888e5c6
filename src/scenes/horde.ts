import { type Random, slot, tunable } from 'foekit';
import { chaser, topDownHero } from 'foekit/bestiary';
import { distanceBetween, isNear } from 'foekit/body';
import { type Level, type Point, type Spawn, Tile } from 'foekit/level';
import { type Actor, creature, type Scene, scene, TICKS_PER_SECOND, type World } from 'foekit/world';

/** The moor grows with the horde, so that any large one starts at the same density. */
const TILES_EACH = 2.2;
const SMALLEST_SIDE = 44;
/** No chaser starts this near to the hero. */
const CLEARING = 7;
/** How far from the middle of its tile a chaser may start. */
const STRAY = 0.2;
/** From the hero. Each has open ground round it. */
const BEACONS: readonly Point[] = [
  { x: 12, y: -5 },
  { x: -13, y: -6 },
  { x: -4, y: 17 },
];
/** Each square of this side has one broken wall, well inside it, so that no ground is shut off. */
const PLOT = 8;
/** The hero kindles a beacon from this near. */
const HEARTH = 2.5;

/** Its health is its heat, and it is lit when that is full. Nothing can hit it. */
const beacon = creature({
  name: 'beacon',
  team: 'hero',
  layer: 'beacon',
  width: 0.8,
  height: 1.6,
  health: 100,
  tags: ['beacon'],
  start: ({ body }) => {
    body.dodging = true;
    body.health = 1;
  },
});

function moor(count: number, random: Random): Level {
  const side = Math.max(Math.ceil(Math.sqrt(count * TILES_EACH + Math.PI * CLEARING * CLEARING)), SMALLEST_SIDE);
  const start = { x: side >> 1, y: side >> 1 };
  const beacons = BEACONS.map(({ x, y }) => ({ x: start.x + x, y: start.y + y }));
  const placeOf = (tile: number): Point => ({ x: tile % side, y: Math.floor(tile / side) });
  const isKeptClear = (place: Point): boolean => [start, ...beacons].some((spot) => isNear(spot, place, 3));

  const tiles = new Uint8Array(side * side);
  for (let top = 0; top + PLOT <= side; top += PLOT) {
    for (let left = 0; left + PLOT <= side; left += PLOT) {
      const first = (top + random.integer(1, 3)) * side + left + random.integer(1, 3);
      const step = random.pick([1, side]);
      for (let i = random.integer(1, 3); i >= 0; i--)
        if (!isKeptClear(placeOf(first + i * step))) tiles[first + i * step] = Tile.solid;
    }
  }

  const spawnAt = (type: string, { x, y }: Point): Spawn => ({ type, x: x + 0.5, y: y + 1 });
  const open = Array.from(tiles.keys(), placeOf).filter(
    (place, tile) => tiles[tile] === Tile.empty && !isKeptClear(place) && !isNear(start, place, CLEARING),
  );
  const spawns = [spawnAt('@', start), ...beacons.map((place) => spawnAt('B', place))];
  let wanted = count;
  open.forEach((place, i) => {
    if (!random.chance(wanted / (open.length - i))) return;
    spawns.push(
      spawnAt('c', { x: place.x + random.between(-STRAY, STRAY), y: place.y + random.between(-STRAY, STRAY) }),
    );
    wanted--;
  });
  return { name: 'moor', width: side, height: side, tiles, spawns };
}

function darkBeacons(world: World, ids: readonly number[]): Actor[] {
  return ids.flatMap((id) => world.actor(id) ?? []).filter(({ health, maxHealth }) => health < maxHealth);
}

function flareUp(lamp: Actor, radius: number): void {
  lamp.effect('flare');
  lamp.sound('blast');
  for (const victim of lamp.within(radius))
    if (victim.team === 'foe') victim.hurt({ attack: 'flare', damage: victim.health, by: lamp });
}

function isLivingFoe({ team, health }: Actor): boolean {
  return team === 'foe' && health > 0;
}

/** Thousands of chasers, between the hero and three beacons that he must light before his torch burns out. */
export const horde: Scene = scene({
  name: 'horde',
  about: 'Thousands of brains on one distance field. Hold each beacon until it lights.',
  perspective: 'top-down',
  hero: topDownHero,
  cast: { c: chaser, B: beacon },
  layers: { hero: { foe: true }, foe: { foe: false } },
  tuning: {
    count: tunable(2000, { min: 1, max: 10_000, integer: true }),
    /** The seconds that the torch burns for, from the start and from each beacon. */
    torch: tunable(15, { min: 1, max: 3600 }),
    /** The seconds that he must spend by a beacon to light it. */
    kindle: tunable(4, { min: 0.1, max: 600 }),
    /** How far a beacon burns the horde as it is lit. */
    flare: tunable(6, { min: 0, max: 50 }),
  },
  memory: { beacons: slot<number[]>([]), burnt: 0 },
  level: ({ tuning, random }) => moor(tuning.count, random),
  start: ({ world, memory }) => {
    memory.beacons = world.actors.filter(({ kind }) => kind === beacon.name).map(({ id }) => id);
  },
  step: ({ world, tuning, memory }) => {
    if (world.outcome) return;
    const dt = world.timeScale / TICKS_PER_SECOND;
    memory.burnt += dt;
    for (const lamp of darkBeacons(world, memory.beacons)) {
      if (!isNear(lamp, world.hero, HEARTH)) continue;
      lamp.health += (lamp.maxHealth * dt) / tuning.kindle;
      if (lamp.health < lamp.maxHealth) continue;
      flareUp(lamp, tuning.flare);
      memory.burnt = 0;
    }
  },
  outcome: ({ world, tuning, memory: { beacons, burnt } }) => {
    // A level of the user's own may have no beacon.
    if (beacons.length > 0 ? darkBeacons(world, beacons).length === 0 : !world.actors.some(isLivingFoe)) return 'won';
    return world.hero.health === 0 || (beacons.length > 0 && burnt >= tuning.torch) ? 'lost' : undefined;
  },
  waypoint: ({ world, memory }) => {
    const away = (lamp: Actor): number => distanceBetween(lamp, world.hero);
    const [next] = darkBeacons(world, memory.beacons).sort((a, b) => away(a) - away(b));
    return next && { x: next.x, y: next.y };
  },
  caption: ({ world, tuning, memory: { beacons, burnt } }) => {
    const left = `Horde ${world.actors.reduce((sum, actor) => sum + Number(isLivingFoe(actor)), 0)}`;
    if (beacons.length === 0) return left;
    const lit = beacons.length - darkBeacons(world, beacons).length;
    return `Beacons lit ${lit} of ${beacons.length} · Torch ${Math.max(Math.ceil(tuning.torch - burnt), 0)} s · ${left}`;
  },
});
