import { brainsFor } from 'foekit';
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

const { machine, goalSelector, guard, tuned } = brainsFor<Actor, WorldEvents>()({
  name: 'spider',
  tuning: { walkSpeed: 2, runSpeed: 3.6, bite: 2, windUp: 0.3, sight: 8 },
  memory: goalMemory,
});

const goals = goalSelector({
  goals: {
    // This goal only holds the controls, which keeps the spider's other goals from getting in its rider's way.
    carry: {
      priority: 0,
      holds: ['move', 'look'],
      enabled: guard('ridden', ({ body }) => body.rider !== undefined),
      exit: ({ body }) => body.move(0, 0),
    },
    retaliate: retaliateGoal({ priority: 1, accepts: isTargetable }),
    targetHero: nearestTargetGoal({ priority: 2, accepts: isHostileHero, range: tuned.sight }),
    melee: meleeGoal({ priority: 3, attack: 'bite', speed: tuned.runSpeed, damage: tuned.bite, windUp: tuned.windUp }),
    stroll: strollGoal({ priority: 4, speed: tuned.walkSpeed }),
  },
});

/** A spider is an archer's mount. Without a rider, it hunts the hero by itself. */
export const spider: Kind = creature({
  brain: machine(untilSlain({ run: goals })),
  ...FIELD_BODY,
  tags: ['spider'],
  width: 0.95,
  height: 0.9,
  seat: 0.9,
  health: 10,
  gizmos: goalGizmos,
});
