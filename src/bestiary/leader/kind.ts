import { creature, type Kind, projectile } from 'foekit/world';
import { routeGizmos } from '../pack/running.js';
import { stalker } from '../stalker/kind.js';
import { kit, leaderBrain, STONE_GRAVITY } from './brain.js';

const stone = projectile({ name: 'stone', width: 0.7, height: 0.7, gravity: STONE_GRAVITY });

/** The hunt's boss. Its machine runs a tree in the first phase, and goals in the second. */
export const leader: Kind = creature({
  brain: leaderBrain,
  width: 1.8,
  height: 2.6,
  health: 24,
  invulnerability: 0.7,
  boss: true,
  phases: [kit.tuned.enrageAt],
  hitboxes: { slam: { width: 5.4, height: 1.6, x: 1.2, y: 0.5 } },
  fires: [stone, stalker],
  gizmos: routeGizmos,
});
