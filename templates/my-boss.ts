// A boss to make your own.
//   npx foekit play my-boss.ts     fight it; saving this file changes the running fight
//   npx foekit run my-boss.ts      play it with no window, and print the result
import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { faceHero, halt, hitbox, onFloor, slain } from 'foekit/body';
import { type Actor, creature, projectile, scene, type WorldEvents } from 'foekit/world';

// Distances are in tiles and times in seconds. Try another value with: --set warden.windUp=0.3
const { machine, guard, tuned } = brainsFor<Actor, WorldEvents>()({
  name: 'warden',
  tuning: {
    rest: [0.4, 0.8], // one of these is drawn each time
    windUp: 0.6,
    chargeSpeed: 16,
    boltSpeed: 14,
    calm: { crouch: 50, cast: 50 }, // the odds of its next move
    angry: { crouch: 30, cast: 20, leap: 50 },
  },
});

const angry = guard('angry', ({ body }) => body.phase === 2);

const brain = machine({
  initial: 'idle',
  when: { if: slain, to: 'dead', force: true },
  states: {
    idle: {
      update: faceHero,
      after: { seconds: tuned.rest, choose: [{ if: angry, pick: tuned.angry }, { pick: tuned.calm }] },
    },

    // A telegraph gives the player time to see an attack coming.
    crouch: { telegraph: 'charge', after: { seconds: tuned.windUp, to: 'charge' } },
    charge: {
      attack: 'charge',
      during: hitbox('horns'),
      enter: ({ body, tuning }) => body.move(body.facing * tuning.chargeSpeed),
      exit: halt,
      after: { seconds: 0.7, to: 'idle' },
    },

    cast: {
      telegraph: 'bolt',
      attack: 'bolt',
      at: {
        seconds: tuned.windUp,
        do: ({ body, tuning }) => body.fire('bolt', { vx: body.facing * tuning.boltSpeed }),
      },
      after: { seconds: 1.2, to: 'idle' },
    },

    leap: { telegraph: 'stomp', after: { seconds: tuned.windUp, to: 'stomp' } },
    stomp: {
      attack: 'stomp',
      during: hitbox('hooves'),
      // It is in the air for about a second, so it lands where the hero now stands.
      enter: ({ body }) => body.move(body.hero.x - body.x, -24),
      exit: halt,
      when: { if: onFloor, to: 'idle' },
    },

    dead: { final: true },
  },
});

const bolt = projectile({ name: 'bolt', width: 0.8, height: 0.8 });

const warden = creature({
  brain,
  boss: true,
  width: 2,
  height: 2.6,
  health: 12,
  invulnerability: 0.4,
  phases: [0.5], // its second phase begins at half health
  hitboxes: {
    horns: { width: 1.4, height: 1.8, x: 0.8 },
    hooves: { width: 2.2, height: 1, y: 1 },
  },
  fires: [bolt],
});

export default scene({
  name: 'my-boss',
  about: 'A boss of your own.',
  hero,
  cast: { W: warden },
  // "#" is solid, "=" is a platform to jump through, and "@" is the hero.
  level: `
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #....=====..........=====....#
    #............................#
    #.....@.................W....#
    ##############################
    ##############################
  `,
});
