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
  name: 'golem',
  tuning: { speed: 1.6, damage: 8, windUp: 0.5, sight: 9 },
  memory: goalMemory,
});

const goals = goalSelector({
  goals: {
    retaliate: retaliateGoal({ priority: 1, accepts: isTargetable }),
    targetSkeleton: nearestTargetGoal({ priority: 2, accepts: isSkeleton, range: tuned.sight }),
    melee: meleeGoal({
      priority: 3,
      attack: 'slam',
      speed: tuned.speed,
      damage: tuned.damage,
      reach: 2.2,
      cooldown: 1.5,
      windUp: tuned.windUp,
    }),
    stroll: strollGoal({ priority: 4, speed: tuned.speed, every: 10, avoids: ['water', 'snow'] }),
  },
});

/** A golem fights archers. It is wider than a tile, so it has to go round narrow gaps. */
export const golem: Kind = creature({
  brain: machine(untilSlain({ run: goals })),
  ...FIELD_BODY,
  team: 'wild',
  tags: ['golem'],
  width: 1.4,
  height: 2.7,
  health: 40,
  knockback: 0,
  gizmos: goalGizmos,
});
