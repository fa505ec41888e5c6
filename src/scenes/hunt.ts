import { bat, hero, leader, stalker } from 'foekit/bestiary';
import { type Actor, type Scene, scene, type World } from 'foekit/world';

/** Returns the foes that the hero must defeat: the leader, or the whole pack in a level that has no leader. */
function foesToDefeat({ actors, hero }: Pick<World, 'actors' | 'hero'>): readonly Actor[] {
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
    if (foesToDefeat(world).every(({ health }) => health === 0)) return 'won';
    return world.hero.health === 0 ? 'lost' : undefined;
  },
  // Without a waypoint a bot goes for the nearest foe, and would spend the whole fight jumping at bats.
  waypoint: ({ world }) => foesToDefeat(world).find(({ health }) => health > 0),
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
