// A chase up a quarry. The level is a Tiled map with slopes, ladders, spikes and two moving platforms. The pack knows
// nothing about this level: it finds its own way over all of them.
import { hero, stalker } from 'foekit/bestiary';
import { findMap, readLevel } from 'foekit/formats';
import { scene, TICKS_PER_SECOND } from 'foekit/world';
import houndSheet from './art/hound.json?raw';
import minerSheet from './art/miner.json?raw';
import quarry from './quarry.tmx?raw';

/** The foot of the flag, in tiles. */
const FLAG = { x: 55, y: 5 };
/** Both sheets have their feet on this pixel of each frame. */
const anchor = { x: 28, y: 48 };

// The tags of a sheet are matched with the names of states, such as `crouch`, and with usual names, such as `run`.
const miner = hero.variant({ sheet: { data: minerSheet, anchor } });
const hound = stalker.variant({ sheet: { data: houndSheet, anchor } });

const { map, read } = findMap({ 'quarry.tmx': quarry });

export default scene({
  name: 'quarry',
  about: 'Climb to the flag, with a pack at your heels.',
  level: await readLevel(map, read),
  hero: miner,
  cast: { Stalker: hound },
  // A hound that is on the hero's terrace, or below it, has his scent, so it keeps up the chase while it waits for a platform.
  // Those above him guard their terraces until he comes near.
  step: ({ world }) => {
    if (world.tick % TICKS_PER_SECOND !== 1) return;
    const { x, y } = world.hero;
    for (const actor of world.actors)
      if (actor.kind === hound.name && actor.y > y - 3) actor.brain?.send('alert', { x, y });
  },
  outcome: ({ world: { hero } }) => {
    if (hero.health === 0) return 'lost';
    return hero.onFloor && hero.x >= FLAG.x && hero.y <= FLAG.y ? 'won' : undefined;
  },
  // The bots run for the flag too.
  waypoint: () => ({ x: FLAG.x + 1, y: FLAG.y }),
});
