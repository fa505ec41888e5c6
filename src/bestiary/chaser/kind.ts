import { creature, type Gizmo, type Kind } from 'foekit/world';
import { chaserBrain } from './brain.js';
import { wayToHero } from './scent.js';

/** A small biter that comes in thousands, seen from above. All of them follow one distance field to the hero. */
export const chaser: Kind = creature({
  brain: chaserBrain,
  width: 0.5,
  height: 0.6,
  health: 1,
  tags: ['chaser'],
  hitboxes: { jaws: { width: 0.9, height: 0.9, x: 0.65, damage: 2 } },
  gizmos: ({ body }): Gizmo[] => [
    { shape: 'line', label: 'way', points: [body, wayToHero(body)].map(({ x, y }) => ({ x, y })) },
  ],
});
