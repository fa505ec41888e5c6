// An enemy of this game's own. It asks only for capabilities, so it runs on a sprite in keep.ts and in a world in yard.ts.
import { brainsFor, slot } from 'foekit';
import type { Attacking, Living, Moving, Watching } from 'foekit/body';
import { aimAhead, canSee, faceHero, halt, isNear, onFloor, slain } from 'foekit/body';
import { pointsAhead, type Trip, travel } from 'foekit/nav';
import { creature, GRAVITY, projectile } from 'foekit/world';

const POT_GRAVITY = 0.5;

const { machine, guard, all, not, tuned } = brainsFor<Moving & Living & Watching & Attacking>()({
  name: 'imp',
  tuning: { legs: { speed: 5, jumpSpeed: 20 }, earshot: 12, reach: 7, windUp: 0.6, reload: 1.5, potSpeed: 15 },
  memory: { trip: slot<Trip | null>(null) },
});
const hears = guard('hears the hero', ({ body, tuning }) => isNear(body, body.hero, tuning.earshot));
const inReach = guard('in reach', ({ body, tuning }) => canSee(body, body.hero, { range: tuning.reach }));
// A pot that is thrown down from a plank would only break on it.
const isAbove = guard('above the hero', ({ body }) => body.y < body.hero.y - 1);

const brain = machine({
  initial: 'idle',
  when: { if: slain, to: 'dead', force: true },
  states: {
    idle: { when: { if: hears, to: 'chase' } },
    chase: {
      update: ({ body, memory, tuning, dt }) => {
        memory.trip = travel(body, memory.trip, body.hero, tuning.legs, dt);
      },
      exit: halt,
      when: { if: all(onFloor, inReach, not(isAbove)), since: { left: 'hurl', seconds: tuned.reload }, to: 'heft' },
    },
    heft: { telegraph: 'pot', update: faceHero, after: { seconds: tuned.windUp, to: 'hurl' } },
    hurl: {
      attack: 'pot',
      // It aims at where he is, so moving on is enough. If he has got away, the pot falls short.
      enter: ({ body, tuning: { potSpeed: speed } }) => {
        const { x, y, height } = body.hero;
        const aim = aimAhead(body, { x, y, height }, { speed, gravity: POT_GRAVITY * GRAVITY });
        body.fire('pot', aim ?? { vx: (body.facing * speed) / 2, vy: -speed / 2 });
      },
      after: { seconds: 0.5, to: 'chase' },
    },
    dead: { final: true },
  },
});

export const imp = creature({
  brain,
  width: 0.8,
  height: 1.2,
  health: 3,
  knockback: 8,
  invulnerability: 0.3,
  fires: [projectile({ name: 'pot', width: 0.5, height: 0.5, gravity: POT_GRAVITY })],
  gizmos: ({ body, memory, tuning }) => [
    { label: 'route', shape: 'line', points: pointsAhead(body, memory.trip, tuning.legs) },
  ],
});
