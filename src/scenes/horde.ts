import { type Random, slot, tunable } from 'foekit';
import { chaser, topDownHero } from 'foekit/bestiary';
import { distanceBetween, isNear } from 'foekit/body';
import { type Level, type Point, type Spawn, Tile } from 'foekit/level';
import { type Actor, creature, type Scene, scene, TICKS_PER_SECOND, type World } from 'foekit/world';

/** The level grows with the horde, so that every large horde starts at the same density. */
const TILES_PER_CHASER = 2.2;
const MIN_SIDE = 44;
/** No chaser starts this near to the hero. */
const CLEAR_RADIUS = 7;
/** How far from the middle of its tile a chaser may start. */
const MAX_JITTER = 0.2;
/** Where the beacons are, relative to the hero's start. Each has open ground around it. */
const BEACON_OFFSETS: readonly Point[] = [
  { x: 12, y: -5 },
  { x: -13, y: -6 },
  { x: -4, y: 17 },
];
/** Each square of this side has one short wall well inside it, so that no ground is shut off. */
const PLOT_SIDE = 8;
/** The hero heats a beacon while he is within this many tiles of it. */
const LIGHTING_RANGE = 2.5;

/** A beacon's health stands for its heat, and the beacon is lit when its health is full. Nothing can hit a beacon. */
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

function generateLevel(count: number, random: Random): Level {
  const area = count * TILES_PER_CHASER + Math.PI * CLEAR_RADIUS * CLEAR_RADIUS;
  const side = Math.max(Math.ceil(Math.sqrt(area)), MIN_SIDE);
  const start = { x: side >> 1, y: side >> 1 };
  const beacons = BEACON_OFFSETS.map(({ x, y }) => ({ x: start.x + x, y: start.y + y }));
  const positionOf = (tile: number): Point => ({ x: tile % side, y: Math.floor(tile / side) });
  const isKeptClear = (place: Point): boolean => [start, ...beacons].some((spot) => isNear(spot, place, 3));

  const tiles = new Uint8Array(side * side);
  for (let top = 0; top + PLOT_SIDE <= side; top += PLOT_SIDE) {
    for (let left = 0; left + PLOT_SIDE <= side; left += PLOT_SIDE) {
      const first = (top + random.integer(1, 3)) * side + left + random.integer(1, 3);
      const step = random.pick([1, side]);
      for (let i = random.integer(1, 3); i >= 0; i--)
        if (!isKeptClear(positionOf(first + i * step))) tiles[first + i * step] = Tile.solid;
    }
  }

  const spawnAt = (type: string, { x, y }: Point): Spawn => ({ type, x: x + 0.5, y: y + 1 });
  const open = Array.from(tiles.keys(), positionOf).filter(
    (place, tile) => tiles[tile] === Tile.empty && !isKeptClear(place) && !isNear(start, place, CLEAR_RADIUS),
  );
  const spawns = [spawnAt('@', start), ...beacons.map((place) => spawnAt('B', place))];
  const jitter = (): number => random.between(-MAX_JITTER, MAX_JITTER);
  let wanted = count;
  open.forEach((place, i) => {
    if (!random.chance(wanted / (open.length - i))) return;
    spawns.push(spawnAt('c', { x: place.x + jitter(), y: place.y + jitter() }));
    wanted--;
  });
  return { name: 'moor', width: side, height: side, tiles, spawns };
}

function unlitBeacons(world: World, ids: readonly number[]): Actor[] {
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
    /** How many seconds the torch burns for. Lighting a beacon renews it. */
    torch: tunable(15, { min: 1, max: 3600 }),
    /** How many seconds the hero must spend beside a beacon to light it. */
    kindle: tunable(4, { min: 0.1, max: 600 }),
    /** The radius within which a beacon kills chasers at the moment that it is lit. */
    flare: tunable(6, { min: 0, max: 50 }),
  },
  memory: { beacons: slot<number[]>([]), burnt: 0 },
  level: ({ tuning, random }) => generateLevel(tuning.count, random),
  start: ({ world, memory }) => {
    memory.beacons = world.actors.filter(({ kind }) => kind === beacon.name).map(({ id }) => id);
  },
  step: ({ world, tuning, memory }) => {
    if (world.outcome) return;
    const dt = world.timeScale / TICKS_PER_SECOND;
    memory.burnt += dt;
    for (const lamp of unlitBeacons(world, memory.beacons)) {
      if (!isNear(lamp, world.hero, LIGHTING_RANGE)) continue;
      lamp.health += (lamp.maxHealth * dt) / tuning.kindle;
      if (lamp.health < lamp.maxHealth) continue;
      flareUp(lamp, tuning.flare);
      memory.burnt = 0;
    }
  },
  outcome: ({ world, tuning, memory: { beacons, burnt } }) => {
    // A level of the user's own may have no beacon.
    if (beacons.length > 0 ? unlitBeacons(world, beacons).length === 0 : !world.actors.some(isLivingFoe)) return 'won';
    return world.hero.health === 0 || (beacons.length > 0 && burnt >= tuning.torch) ? 'lost' : undefined;
  },
  waypoint: ({ world, memory }) => {
    const distanceTo = (lamp: Actor): number => distanceBetween(lamp, world.hero);
    const [next] = unlitBeacons(world, memory.beacons).sort((a, b) => distanceTo(a) - distanceTo(b));
    return next && { x: next.x, y: next.y };
  },
  caption: ({ world, tuning, memory: { beacons, burnt } }) => {
    const left = `Horde ${world.actors.reduce((sum, actor) => sum + Number(isLivingFoe(actor)), 0)}`;
    if (beacons.length === 0) return left;
    const lit = beacons.length - unlitBeacons(world, beacons).length;
    return `Beacons lit ${lit} of ${beacons.length} · Torch ${Math.max(Math.ceil(tuning.torch - burnt), 0)} s · ${left}`;
  },
});
