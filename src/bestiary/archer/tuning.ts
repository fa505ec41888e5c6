// The archer's tunables and memory.

import { brainsFor, type ContextOf, tunable } from 'foekit';
import type { Actor, WorldEvents } from 'foekit/world';
import { goalMemory } from '../goals/index.js';

const chance = (value: number) => tunable(value, { min: 0, max: 1 });
const amount = (value: number) => tunable(value, { min: 0, max: 10_000 });

export const kit = brainsFor<Actor, WorldEvents & { loose: undefined }>()({
  name: 'archer',
  tuning: {
    ai: true,
    silent: false,
    eyes: amount(1.74),
    walkSpeed: amount(2.7),
    hurrySpeed: amount(3.9),
    rethink: 0.1,
    targets: { range: amount(16), notice: 0.5, forget: amount(3), grudge: amount(15) },
    wolves: { within: amount(6), hurryWithin: amount(7) },
    stroll: { every: 6, range: amount(10) },
    look: { chance: chance(0.02), range: amount(8) },
    melee: { damage: amount(2), reach: amount(1.4), cooldown: 1 },
    bow: {
      range: amount(15),
      settle: 1,
      circleSpeed: amount(1.9),
      nearest: amount(7.5),
      farthest: amount(13),
      fickleness: chance(0.3),
      draw: 1,
      wait: amount(2),
      waitOnHard: amount(1),
      patience: 3,
    },
    shot: {
      speed: amount(32),
      lift: 0.2,
      spread: amount(0.0172275),
      leastDamage: tunable(3, { min: 0, integer: true }),
      mostDamage: tunable(5, { min: 0, integer: true }),
      flameSeconds: amount(5),
      slowTo: chance(1),
      slowSeconds: amount(0),
    },
    sun: { chance: chance(0.04), seconds: amount(8), damage: amount(1), shadeWithin: amount(10) },
    /** Each of these chances, except `pumpkin`, is multiplied by the scene's `localDifficulty`. */
    spawn: {
      armour: chance(0.15),
      enchantedBow: chance(0.25),
      enchantedArmour: chance(0.5),
      looter: chance(0.55),
      pumpkin: chance(0.25),
    },
    snow: { converts: true, startsAfter: amount(7), takes: amount(15) },
    drops: { skull: true, gear: chance(0.085) },
  },
  memory: { ...goalMemory, loots: false },
});

export type ArcherContext = ContextOf<typeof kit>;
export type ArcherRuleContext = Pick<ArcherContext, 'body' | 'tuning' | 'memory' | 'random'>;
