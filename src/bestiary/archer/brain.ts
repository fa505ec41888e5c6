import { guard } from 'foekit';
import { slain } from 'foekit/body';
import { difficultyOf, isHostileHero, isTargetable, terrainUnder } from '../field/rules.js';
import {
  avoidGoal,
  type GoalContext,
  keepToShadeGoal,
  lookGoal,
  meleeGoal,
  nearestTargetGoal,
  rangedGoal,
  retaliateGoal,
  shadeGoal,
  strollGoal,
} from '../goals/index.js';
import { shootBow } from './bow.js';
import { handWithBow, traitLevel } from './items.js';
import { type ArcherContext, kit } from './tuning.js';

const { machine, goalSelector, not, between, tuned } = kit;
const { walkSpeed, hurrySpeed, rethink, targets, wolves, stroll, look, melee, bow, sun } = tuned;

const hasBow = kit.guard('has a bow', ({ body }) => handWithBow(body.gear) !== undefined);
const exposedToSun = guard<GoalContext>('bare-headed by day', ({ body }) => body.world.isDay && !body.gear.head);
const burningInSun = guard<GoalContext>(
  'burning in the sun with no target',
  (context) => exposedToSun(context) && context.body.has('burning') && context.memory.target === 0,
);
const hunting = { range: targets.range, every: targets.notice, patience: targets.forget };

const chooseTarget = goalSelector({
  rethink,
  goals: {
    retaliate: retaliateGoal({
      priority: 1,
      accepts: isTargetable,
      range: targets.range,
      beyondRange: true,
      patience: targets.grudge,
    }),
    targetHero: nearestTargetGoal({ priority: 2, ...hunting, accepts: isHostileHero }),
    targetGolem: nearestTargetGoal({ priority: 3, ...hunting, accepts: ({ tags }) => tags.includes('golem') }),
    targetTurtle: nearestTargetGoal({
      priority: 3,
      ...hunting,
      accepts: (other) =>
        other.tags.includes('turtle') && other.tags.includes('young') && terrainUnder(other) !== 'water',
    }),
  },
});

/** The goals that decide what the archer does. A separate selector in `archerBrain` decides whom it is after. */
export const archerGoals = goalSelector({
  rethink,
  goals: {
    restrictSun: keepToShadeGoal({ priority: 2, needs: exposedToSun }),
    fleeSun: shadeGoal({ priority: 3, needs: burningInSun, speed: walkSpeed, range: sun.shadeWithin }),
    avoidWolf: avoidGoal({
      priority: 3,
      accepts: ({ tags }) => tags.includes('wolf'),
      range: wolves.within,
      speed: walkSpeed,
      hurrySpeed,
      hurryWithin: wolves.hurryWithin,
    }),
    bow: {
      ...rangedGoal<ArcherContext>({
        priority: 4,
        attack: 'arrow',
        speed: walkSpeed,
        ...bow,
        wait: ({ body, tuning }) => (difficultyOf(body.world) === 3 ? tuning.bow.waitOnHard : tuning.bow.wait),
        shoot: ({ send }) => send('loose'),
      }),
      enabled: hasBow,
    },
    melee: {
      ...meleeGoal<ArcherContext>({
        priority: 4,
        speed: hurrySpeed,
        ...melee,
        damage: ({ body, tuning }) => tuning.melee.damage + traitLevel(body.gear.mainHand, 'damage'),
      }),
      enabled: not(hasBow),
    },
    stroll: strollGoal({ priority: 5, speed: walkSpeed, ...stroll }),
    lookAtHero: lookGoal({ priority: 6, ...look, accepts: (other) => other === other.hero, seconds: between(2, 4) }),
    lookAround: lookGoal({ priority: 6, chance: look.chance, seconds: between(1, 2) }),
  },
});

/** The archer's brain. It runs two goal selectors, and a `quiver` state that shoots on the event `loose`. */
export const archerBrain = machine({
  initial: 'alive',
  when: { if: slain, to: 'dead', force: true },
  states: {
    alive: {
      parallel: true,
      states: {
        targets: { run: chooseTarget },
        actions: { run: archerGoals },
        quiver: { on: { loose: { do: shootBow() } } },
      },
    },
    dead: { final: true },
  },
});
