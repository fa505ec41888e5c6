import { creature, type Kind } from 'foekit/world';
import { routeGizmos } from '../pack/running.js';
import { stalkerBrain } from './brain.js';

/** A pack hunter in side view, on a behaviour tree. It follows the hero across platforms, and waits its turn to pounce. */
export const stalker: Kind = creature({
  brain: stalkerBrain,
  width: 1.4,
  height: 0.95,
  health: 4,
  knockback: 10,
  stagger: 0.2,
  hitboxes: { claws: { width: 1.2, height: 0.9, x: 0.4 } },
  gizmos: routeGizmos,
});
