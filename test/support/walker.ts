// Small kinds and levels for the tests of the engine adapters.
import { brainsFor } from 'foekit';
import { hitbox, pattern } from 'foekit/body';
import { type Actor, creature, projectile } from 'foekit/world';

const machineOf = (name, states) => brainsFor<Actor>()({ name }).machine({ initial: Object.keys(states)[0], states });
const size = { width: 1, height: 1, health: 5 };

/** Walks to the right at 3 tiles a second. */
export const walker = creature({
  ...size,
  brain: machineOf('walker', { walk: { update: ({ body }) => body.move(3) } }),
});
export const statue = creature({ ...size, brain: machineOf('statue', { stand: {} }) });
export const hummer = creature({
  ...size,
  brain: machineOf('hummer', { hum: { enter: ({ body }) => body.startLoop('hum') } }),
});
/** Keeps a hitbox open around itself. */
export const biter = creature({
  ...size,
  brain: machineOf('biter', { bite: { during: hitbox('jaws') } }),
  hitboxes: { jaws: { width: 3, height: 1, damage: 2 } },
});
/** Fires one dart and a ring of four bullets. */
export const gunner = creature({
  ...size,
  brain: machineOf('gunner', { fire: { enter: ({ body }) => body.fire('dart', { vx: 4 }), during: pattern('ring') } }),
  fires: [projectile({ name: 'dart', width: 0.5, height: 0.25 })],
  patterns: { ring: { count: 4, bullet: { style: 'orb', speed: 0.5, radius: 0.25 } } },
});

/** An open room of 20 by 7 tiles, whose floor has its top at row 6. */
export const ROOM = `${`#${'.'.repeat(18)}#\n`.repeat(6)}${'#'.repeat(20)}`;
