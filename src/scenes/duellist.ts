import { duellist as boss, fencer } from 'foekit/bestiary';
import { parseLevel } from 'foekit/level';
import { type Scene, scene } from 'foekit/world';

const WIDTH = 26;
const FLOOR = 13;
const FROM_WALL = 7;

// A level's sides are walls of any height, so only the floor is drawn.
const arena = parseLevel(`${'.\n'.repeat(FLOOR)}${`${'#'.repeat(WIDTH)}\n`.repeat(2)}`, 'arena');

/** The fencer against the duellist, with blocks, parries, poise and a grab. */
export const duellist: Scene = scene({
  name: 'duellist',
  about: 'A sword fight with combos, parries, poise and a grab.',
  level: {
    ...arena,
    spawns: [
      { type: '@', x: FROM_WALL, y: FLOOR },
      { type: 'D', x: WIDTH - FROM_WALL, y: FLOOR },
    ],
  },
  hero: fencer,
  cast: { D: boss },
  layers: { hero: { foe: true } },
  keys: { slash: 'KeyJ', guard: 'KeyK', roll: 'KeyL' },
  buttons: { slash: ['X', 'MouseLeft'], guard: ['LB', 'MouseRight'], roll: 'B', jump: 'A' },
});
