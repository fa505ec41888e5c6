import { creature, type Kind, projectile } from 'foekit/world';
import { barbBrain } from './barb.js';
import { huntressBrain } from './brain.js';
import { kit, SIZE } from './tuning.js';

const sword = projectile({ name: 'sword', width: 4.9, height: 0.25, pierces: true, walls: 'pass' });
const barb = projectile({ brain: barbBrain, width: 0.5, height: 0.5, health: 1, pierces: true, repeats: true });

/** The duel's boss: twelve states, five attacks and two phases. */
export const huntress: Kind = creature({
  brain: huntressBrain,
  ...SIZE,
  hurtbox: { width: 2, height: 3.5 },
  health: 10,
  invulnerability: 1,
  contactDamage: 1,
  boss: true,
  phases: [kit.tuned.enrageAt],
  hitboxes: { dash: { ...SIZE, repeats: true }, silk: { width: 5.6, height: 5.6, repeats: true } },
  fires: [sword, barb],
});
