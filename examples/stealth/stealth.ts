// A scene for the command: npx foekit play stealth.ts
import { findTiles, tileAt } from 'foekit/level';
import { scene } from 'foekit/world';
import { watchman } from './guard.js';
import { thief } from './thief.js';

export default scene({
  name: 'stealth',
  about: 'Slip past three guards to the stairs.',
  perspective: 'top-down',
  hero: thief,
  cast: { G: watchman },
  terrain: { 1: 'beat1', 2: 'beat2', 3: 'beat3', '>': 'stairs' },
  level: `
    ##############################
    #............................#
    #..##........##..........##..#
    #.....2......##.......G2.....#
    #............................#
    ##.####.####.####.######..####
    #...#.........#....###.......#
    #.......###........###.....G3#
    #...#...###...#..............#
    #...#.1G....1.#..3.....#.....#
    #@..#.........#........#....>#
    ##############################`,
  caption: () => 'Reach the stairs. G shows what the guards see.',
  waypoint: ({ world }) => findTiles(world.level, 'stairs')[0],
  outcome: ({ world: { level, hero } }) => {
    if (hero.health === 0) return 'lost';
    return tileAt(level, hero.x, hero.y) === 'stairs' ? 'won' : undefined;
  },
});
