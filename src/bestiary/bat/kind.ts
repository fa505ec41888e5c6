import { middleOf } from 'foekit/body';
import { creature, type Gizmo, type Kind } from 'foekit/world';
import { batBrain, flockOf } from './brain.js';

/** A flier in side view, on a utility selector. It flocks over the hero, and dives when it is hungry enough. */
export const bat: Kind = creature({
  brain: batBrain,
  width: 0.7,
  height: 0.6,
  health: 1,
  hitboxes: { fangs: { width: 0.7, height: 0.6 } },
  gizmos: ({ body }) =>
    flockOf(body).map((other): Gizmo => ({ shape: 'line', label: '', points: [middleOf(body), middleOf(other)] })),
});
