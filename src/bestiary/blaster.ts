import { brainsFor, type ContextOf, tunable } from 'foekit';
import { canSee, distanceBetween } from 'foekit/body';
import { type Actor, creature, type Kind, type WorldEvents } from 'foekit/world';
import { FIELD_BODY, isHostileHero, isTargetable } from './field/rules.js';
import {
  goalGizmos,
  goalMemory,
  meleeGoal,
  nearestTargetGoal,
  retaliateGoal,
  strollGoal,
  untilSlain,
} from './goals/index.js';

const kit = brainsFor<Actor, WorldEvents>()({
  name: 'blaster',
  tuning: {
    speed: 2.4,
    sight: 10,
    lightsWithin: 2,
    givesUpBeyond: 5,
    fuse: 1.5,
    radius: tunable(4, { min: 0.1 }),
    damage: tunable(18, { min: 0 }),
  },
  memory: goalMemory,
});
const { machine, goalSelector, guard, tuned } = kit;

type BlasterContext = ContextOf<typeof kit>;

function isWithin({ body, memory }: BlasterContext, distance: number): boolean {
  return memory.seesTarget && memory.lastSeen !== null && distanceBetween(body, memory.lastSeen) < distance;
}

function explode({ body, tuning: { radius, damage } }: BlasterContext): void {
  for (const victim of body.within(radius).filter((other) => canSee(body, other, { range: radius }))) {
    const nearness = 1 - distanceBetween(body, victim) / radius;
    victim.hurt({ attack: 'blast', damage: Math.ceil(damage * nearness), force: 1 + 2 * nearness, by: body });
  }
  body.effect(body.tags.includes('charged') ? 'bigBlast' : 'blast');
  body.sound('blast', { carries: 24 });
  body.remove();
}

const goals = goalSelector({
  goals: {
    retaliate: retaliateGoal({ priority: 0, accepts: isTargetable }),
    targetHero: nearestTargetGoal({ priority: 1, accepts: isHostileHero, range: tuned.sight }),
    fuse: {
      priority: 2,
      holds: ['move', 'look'],
      telegraph: 'blast',
      attack: 'blast',
      if: guard('next to its target', (context) => isWithin(context, context.tuning.lightsWithin)),
      while: guard('near its target', (context) => isWithin(context, context.tuning.givesUpBeyond)),
      enter: ({ body }) => body.sound('fuse'),
      at: { seconds: tuned.fuse, do: explode },
    },
    // With its states removed, the melee goal only walks up to the target.
    approach: {
      ...meleeGoal({ priority: 3, speed: tuned.speed, damage: 0, reach: 0 }),
      initial: undefined,
      states: {},
    },
    stroll: strollGoal({ priority: 4, speed: tuned.speed }),
  },
});
const brain = machine(untilSlain({ run: goals }));

/** A blaster walks up to the hero, or to whoever hurts it, and explodes, hurting everything around it. */
export const blaster: Kind = creature({
  brain,
  ...FIELD_BODY,
  tags: ['blaster'],
  width: 0.7,
  height: 1.1,
  health: 15,
  gizmos: goalGizmos,
});

/** A charged blaster has a wider and stronger blast, and an archer that it kills drops a skull. */
export const chargedBlaster: Kind = blaster.variant({
  brain: brain.variant({ name: 'chargedBlaster', set: { radius: 7, damage: 45 } }),
  tags: ['blaster', 'charged'],
});
