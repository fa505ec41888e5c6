import { hero, huntress } from 'foekit/bestiary';
import { parseLevel } from 'foekit/level';
import { type Scene, scene } from 'foekit/world';

const WIDTH = 32;
const FLOOR = 16;
const FROM_WALL = 6;

// A level's sides are walls of any height, so only the floor is drawn.
const arena = parseLevel(`${'.\n'.repeat(FLOOR)}${`${'#'.repeat(WIDTH)}\n`.repeat(2)}`, 'arena');

/** The hero against the huntress, in a bare arena. */
export const duel: Scene = scene({
  name: 'duel',
  about: 'A boss with timed states, weighted moves and two phases.',
  level: {
    ...arena,
    spawns: [
      { type: '@', x: FROM_WALL, y: FLOOR },
      { type: 'H', x: WIDTH - FROM_WALL, y: FLOOR },
    ],
  },
  hero,
  cast: { H: huntress },
});
