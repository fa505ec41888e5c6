import type { Point } from '../../level/index.js';
import type { LiveActor, Simulation } from '../../world/internal.js';

/** The living creatures that a player would go for: the team `foe`, or where there is none, any but his own. */
export function targetsIn({ actors, hero }: Simulation): LiveActor[] {
  const others = actors.filter(({ spec, team, life }) => !spec.isProjectile && team !== hero.team && life > 0);
  const foes = others.filter(({ team }) => team === 'foe');
  return foes.length > 0 ? foes : others;
}

/** Where he would head for. */
export function destinationsIn(world: Simulation): readonly Point[] {
  const waypoint = world.runRule('waypoint') as Point | undefined;
  world.throwFault();
  return waypoint ? [waypoint] : targetsIn(world).map(({ x, y }) => ({ x, y }));
}
