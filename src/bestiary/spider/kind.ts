import { brainsFor } from 'foekit';
import { type Actor, creature, type Kind, type WorldEvents } from 'foekit/world';
import { isFairGame, isHostileHero } from '../field/rules.js';
import { FIELD_BODY } from '../field/weather.js';
import {
  goalGizmos,
  goalMemory,
  meleeGoal,
  nearestTargetGoal,
  retaliateGoal,
  strollGoal,
  untilSlain,
} from '../goals/index.js';

const { machine, goalSelector, guard, tuned } = brainsFor<Actor, WorldEvents>()({
  name: 'spider',
  tuning: { walkSpeed: 2, runSpeed: 3.6, bite: 2, windUp: 0.3, sight: 8 },
  memory: goalMemory,
});

const goals = goalSelector({
  goals: {
    // Holding the controls is all that it takes to keep its own wishes out of its rider's way.
    carry: {
      priority: 0,
      holds: ['move', 'look'],
      enabled: guard('ridden', ({ body }) => body.rider !== undefined),
      exit: ({ body }) => body.move(0, 0),
    },
    retaliate: retaliateGoal({ priority: 1, accepts: isFairGame }),
    targetHero: nearestTargetGoal({ priority: 2, accepts: isHostileHero, range: tuned.sight }),
    melee: meleeGoal({ priority: 3, attack: 'bite', speed: tuned.runSpeed, damage: tuned.bite, windUp: tuned.windUp }),
    stroll: strollGoal({ priority: 4, speed: tuned.walkSpeed }),
  },
});

/** An archer's mount. Without a rider it hunts the hero by itself. */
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
