import { bat, hero, leader, stalker } from 'foekit/bestiary';
import { type Actor, type Scene, scene, type World } from 'foekit/world';

/** Those who have to fall: the leader, or in a level that has none, the whole pack. */
function preyIn({ actors, hero }: Pick<World, 'actors' | 'hero'>): readonly Actor[] {
  const leaders = actors.filter(({ kind }) => kind === leader.name);
  return leaders.length > 0 ? leaders : actors.filter(({ team }) => team !== hero.team);
}

/** The hero against a pack, in a cave of ledges. It is won when their leader falls. */
export const hunt: Scene = scene({
  name: 'hunt',
  about: 'A pack on trees and utility, that jumps, flocks and takes turns.',
  hero,
  cast: { S: stalker, B: bat, L: leader },
  outcome: ({ world }) => {
    if (preyIn(world).every(({ health }) => health === 0)) return 'won';
    return world.hero.health === 0 ? 'lost' : undefined;
  },
  // Left to go for the nearest foe, a bot would jump at bats all day.
  waypoint: ({ world }) => preyIn(world).find(({ health }) => health > 0),
  level: `
    ############################################################
    ######.......########..........#######..........####....####
    ###............####..............###......................##
    ##.........................................................#
    #..............................................B..B........#
    #...............................................B..........#
    #..........................................................#
    #.....................B..B.................................#
    #....................B..B..B...............................#
    #..............................S..................L........#
    #...........................=======.....======...###########
    #................................................###########
    #.................S...............................##########
    #...........#######...====.........=====...====...##########
    #............#####.................................#########
    #.............................S....................#########
    #.....====................#######......======......#########
    #.........................#######..................#########
    #.@...................S..#########..........S.....##########
    ########...#################################################
    ############################################################
    ############################################################
  `,
});
