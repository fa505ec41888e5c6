import { brainsFor } from 'foekit';
import { type Actor, creature, type Kind, type WorldEvents } from 'foekit/world';
import { FIELD_BODY, isSkeleton } from './field/rules.js';
import { avoidGoal, fleeAttackerGoal, goalGizmos, goalMemory, strollGoal, untilSlain } from './goals/index.js';

const { machine, goalSelector, tuned } = brainsFor<Actor, WorldEvents>()({
  name: 'turtle',
  tuning: { speed: 0.7, hurrySpeed: 1.2 },
  memory: goalMemory,
});

const goals = goalSelector({
  goals: {
    fleeAttacker: fleeAttackerGoal({ priority: 0, range: 2, speed: tuned.hurrySpeed }),
    avoidSkeleton: avoidGoal({
      priority: 1,
      accepts: isSkeleton,
      range: 4,
      speed: tuned.speed,
      hurrySpeed: tuned.hurrySpeed,
    }),
    stroll: strollGoal({ priority: 2, speed: tuned.speed, range: 5, avoids: ['snow'] }),
  },
});
const brain = machine(untilSlain({ run: goals }));

/** A turtle wanders on land and in water, and runs from whoever hurts it. */
export const turtle: Kind = creature({
  brain,
  ...FIELD_BODY,
  team: 'wild',
  tags: ['turtle'],
  width: 0.9,
  height: 0.5,
  health: 30,
  gizmos: goalGizmos,
});

/** Archers hunt a young turtle while it is on land. */
export const youngTurtle: Kind = turtle.variant({
  brain: brain.variant({ name: 'youngTurtle' }),
  tags: ['turtle', 'young'],
  width: 0.5,
  height: 0.3,
  health: 6,
});
