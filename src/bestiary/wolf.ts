import { brainsFor } from 'foekit';
import { type Actor, creature, type Kind, type WorldEvents } from 'foekit/world';
import { FIELD_BODY, isSkeleton, isTargetable } from './field/rules.js';
import {
  goalGizmos,
  goalMemory,
  meleeGoal,
  nearestTargetGoal,
  retaliateGoal,
  strollGoal,
  untilSlain,
} from './goals/index.js';

const { machine, goalSelector, tuned } = brainsFor<Actor, WorldEvents>()({
  name: 'wolf',
  tuning: { walkSpeed: 2.5, runSpeed: 4.2, bite: 3, windUp: 0.3, sight: 10 },
  memory: goalMemory,
});

const goals = goalSelector({
  goals: {
    retaliate: retaliateGoal({ priority: 1, accepts: isTargetable }),
    targetSkeleton: nearestTargetGoal({ priority: 2, accepts: isSkeleton, range: tuned.sight }),
    melee: meleeGoal({
      priority: 3,
      attack: 'bite',
      speed: tuned.runSpeed,
      damage: tuned.bite,
      reach: 1.2,
      windUp: tuned.windUp,
    }),
    stroll: strollGoal({ priority: 4, speed: tuned.walkSpeed }),
  },
});

/** A wolf hunts archers, and they run from it. */
export const wolf: Kind = creature({
  brain: machine(untilSlain({ run: goals })),
  ...FIELD_BODY,
  team: 'wild',
  tags: ['wolf'],
  width: 0.6,
  height: 0.85,
  health: 8,
  gizmos: goalGizmos,
});
