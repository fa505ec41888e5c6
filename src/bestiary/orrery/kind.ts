import { creature, type Kind } from 'foekit/world';
import { orreryBrain } from './brain.js';
import { patterns } from './patterns.js';

/** A boss that fights with bullet patterns and a sweeping beam, in three phases. */
export const orrery: Kind = creature({
  brain: orreryBrain,
  width: 2.2,
  height: 2.2,
  hurtboxes: { body: { radius: 1.3 } },
  health: 1200,
  contactDamage: 1,
  boss: true,
  phases: [0.72, 0.38],
  hitboxes: { beam: { length: 45, width: 0.7, angle: -0.3, sweep: 0.38, repeats: true } },
  patterns,
});
