// Flaws that a count of hits does not show: an escape that is too narrow, a drain of health, and a fall.
import { hero } from 'foekit/bestiary';
import {
  blow,
  bossOf,
  dodging,
  heroOf,
  jumper,
  machineOf,
  type Pair,
  pressAfter,
  room,
  TELL,
  versions,
  wait,
  windUp,
} from './support.ts';

/** The parry protects for 8 ticks and is followed by 20 without protection, so only 2 timings cover a flash of 7 ticks. */
function narrowParry(isFlawed: boolean) {
  const parrier = heroOf(
    {
      ready: { when: { if: ({ body }) => body.held('parry'), to: 'parry' } },
      parry: wait(8, 'open', { during: dodging }),
      open: wait(20, 'ready'),
    },
    ['parry'],
  );
  const states = {
    rest: wait(60, 'glint'),
    glint: windUp('flash', 'cut'),
    cut: blow('flash', 'everywhere', isFlawed ? 7 : 2, 'rest'),
  };
  return room('narrow-parry', parrier, [bossOf(machineOf(states))]);
}

/** The curse lowers the hero's health directly. It spares a hero who is in the air only once it is mended. */
function curse(isFlawed: boolean) {
  const drain = ({ body }) => {
    if (isFlawed || body.hero.onFloor) body.hero.health -= 1;
  };
  const states = {
    rest: wait(90, 'chant'),
    chant: windUp('curse', 'drain'),
    drain: wait(6, 'rest', { attack: 'curse', enter: drain }),
  };
  return room('curse', hero, [bossOf(machineOf(states))]);
}

/**
 * A gale blows the hero toward a pit for 3 s, on the ground and in the air. At 16 tiles a second against his 7, he loses 27
 * tiles, and the ledge is 18 long. At 5 tiles a second he can outrun it.
 */
function gale(isFlawed: boolean) {
  const push = ({ body: { hero: blown }, dt }) => blown.teleport(blown.x - (isFlawed ? 16 : 5) * dt, blown.y);
  const states = {
    rest: wait(90, 'inhale'),
    inhale: windUp('gale', 'exhale'),
    exhale: wait(180, 'rest', { attack: 'gale', update: push }),
  };
  const level = [
    ...Array(8).fill(`${'.'.repeat(58)}#`),
    `${'.'.repeat(40)}.........@.....A..#`,
    `${'.'.repeat(40)}${'#'.repeat(19)}`,
  ];
  return room('gale', jumper, [bossOf(machineOf(states))], { level: level.join('\n') });
}

export const losses: Pair[] = [
  {
    name: 'a window of 2 ticks',
    ...versions(narrowParry),
    why: 'The only escape has a window of 0.033 s.',
    script: pressAfter(69, 'parry', 'flash'),
  },
  {
    name: 'health lost without a hit',
    ...versions(curse),
    why: 'The curse takes health wherever the hero is, and no hit is reported.',
    script: pressAfter(69, 'jump', 'curse'),
  },
  {
    name: 'a fall',
    ...versions(gale),
    why: 'The gale blows the hero off the ledge, however he runs.',
    script: ({ age, x }) => (age('gale') < TELL + 190 || x < 45 ? { right: true } : undefined),
  },
];
