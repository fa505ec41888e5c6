import { tunable } from 'foekit';
import { field, topDownHero } from 'foekit/bestiary';
import type { Point } from 'foekit/level';
import { type Actor, type Item, type Scene, scene, type World } from 'foekit/world';

const HOURS = { day: 12, night: 0 };
const NIGHTFALL = 19;
const MOUNT_WITHIN = 1.6;
const GIVE_WITHIN = 1;

interface SkyTuning {
  readonly timeOfDay: 'day' | 'night' | 'cycle';
  readonly dayLength: number;
  readonly rain: boolean;
}

/** Sets the sky from the tunables. It runs on every tick, so that changing a tunable in mid-game changes the sky. */
function syncSky({ world, tuning }: { readonly world: World; readonly tuning: SkyTuning }): void {
  const { timeOfDay, dayLength, rain } = tuning;
  const { sky } = world;
  const wanted =
    timeOfDay === 'cycle'
      ? { hour: world.tick === 0 ? NIGHTFALL : sky.hour, dayLength }
      : { hour: HOURS[timeOfDay], dayLength: 0 };
  if (wanted.hour !== sky.hour || wanted.dayLength !== sky.dayLength || rain !== sky.raining)
    world.sky = { ...wanted, raining: rain };
}

function isLivingSkeleton({ tags, health }: Actor): boolean {
  return health > 0 && tags.includes('skeleton');
}

/** A skeleton that is placed beside a spider rides it. */
function mountSpiders({ actors }: World): void {
  for (const rider of actors.filter((actor) => isLivingSkeleton(actor) && !actor.mount)) {
    const mount = rider.nearest(MOUNT_WITHIN, (other) => other.tags.includes('spider') && !other.rider);
    if (mount) rider.ride(mount);
  }
}

function skeletonAt({ actors }: World, { x, y }: Point): Actor | undefined {
  return actors.find(
    (actor) => isLivingSkeleton(actor) && Math.abs(actor.x - x) < GIVE_WITHIN && Math.abs(actor.y - y) < GIVE_WITHIN,
  );
}

/** Skeleton archers and their neighbours, in a field with shade, water and snow. */
export const archer: Scene = scene({
  ...field,
  name: 'archer',
  about: 'A skeleton with competing goals, equipment and weather.',
  hero: topDownHero,
  layers: { hero: { foe: false, wild: false } },
  tuning: {
    ...field.tuning,
    timeOfDay: tunable('cycle', { oneOf: ['day', 'night', 'cycle'] }),
    dayLength: tunable(120, { min: 1, max: 3600 }),
    rain: false,
  },
  start: (context) => {
    syncSky(context);
    mountSpiders(context.world);
  },
  step: syncSky,
  outcome: ({ world }) => {
    if (!world.actors.some(isLivingSkeleton)) return 'won';
    return world.hero.health === 0 ? 'lost' : undefined;
  },
  actions: {
    /** Takes `{ kind, x, y }`, and spawns a creature there if it fits. */
    place: ({ world }, payload) => {
      const { kind, x, y } = payload as Point & { kind: string };
      if (world.fits(kind, { x, y })) world.spawn(kind, { x, y });
      mountSpiders(world);
    },
    /**
     * Takes `{ item, x, y }`. A skeleton there equips the item. If there is none, the item is dropped on the ground.
     */
    give: ({ world }, payload) => {
      const { item, ...at } = payload as Point & { item: Item };
      const taker = skeletonAt(world, at);
      if (taker) taker.equip(item);
      else world.drop(item, at);
    },
    /** Takes `{ x, y }`, and removes the bow of the skeleton there. */
    disarm: ({ world }, payload) => {
      const owner = skeletonAt(world, payload as Point);
      for (const [slot, item] of Object.entries(owner?.gear ?? {})) if (item.traits?.bow) owner?.unequip(slot);
    },
  },
  level: `
    ######################################
    #..........#.............#...********#
    #..W.......#...::::::....#..*********#
    #..........#...::::::.......*****A***#
    #..........#...::::::.......*********#
    #~~#########...##..##....#...********#
    #........................#.....*****.#
    #........................##..........#
    #......##..............A.............#
    #......##......#.....................#
    #..............#.............####....#
    #..............#.............::::....#
    #..@..................~~~....::::....#
    #...................~~~~~~~..::::....#
    #..................~~~~T~~~~.........#
    #######~~#........~~~~~t~~~......AS..#
    #:::.....#.........~~~~~~............#
    #:::.....#...........~~.......#......#
    #:::.G...#....................#...B..#
    ######################################
  `,
});
