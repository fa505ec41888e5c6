// The orrery's bullet patterns. Each number here is one of its tunables.

import type { Pattern } from 'foekit/world';

/** Bullets start at the rim of its body. */
const RIM = 1.2;

export const patterns = {
  // Rings of large orbs, each a little turned from the last, that burst out and then slow down.
  rings: {
    aim: 'target',
    repeat: 6,
    every: 0.5,
    spin: 0.13,
    count: 24,
    x: RIM,
    bullet: {
      style: 'orb',
      radius: 0.26,
      speed: [
        [0, 7],
        [0.8, 4],
      ],
    },
  },
  // Four fans at the hero. Each is three rows deep, and the later rows are faster.
  needles: {
    aim: 'target',
    repeat: 4,
    every: 0.7,
    fire: {
      repeat: 3,
      every: 0.07,
      speedStep: 0.12,
      count: 5,
      arc: 1.1,
      x: RIM,
      bullet: { style: 'needle', radius: 0.1, speed: 7 },
    },
  },
  // Two spirals that turn against each other.
  spiral: {
    aim: 'target',
    fire: [
      { repeat: 20, every: 0.2, spin: 0.21, count: 6, x: RIM, bullet: { style: 'orb', radius: 0.22, speed: 4 } },
      {
        delay: 0.1,
        repeat: 20,
        every: 0.2,
        spin: -0.26,
        count: 5,
        x: RIM,
        fire: { count: 3, arc: 0.07, bullet: { style: 'pellet', radius: 0.12, speed: 5 } },
      },
    ],
  },
  // Comets fly out, come to rest, and burst into rings.
  comets: {
    aim: 'target',
    repeat: 3,
    every: 1.1,
    spin: 0.63,
    count: 5,
    x: RIM,
    bullet: {
      style: 'orb',
      radius: 0.45,
      speed: [
        [0, 10],
        [1.2, 0],
      ],
      lifetime: 1.4,
      split: {
        count: 14,
        bullet: {
          style: 'pellet',
          radius: 0.12,
          speed: [
            [0, 1],
            [1, 4],
          ],
        },
      },
    },
  },
  // Slow rings that the hero must get through while the beam sweeps.
  ripples: {
    repeat: 3,
    every: 0.8,
    spin: 0.16,
    count: 20,
    x: RIM,
    bullet: { style: 'pellet', radius: 0.12, speed: 4 },
  },
  // Seekers leave from its sides, turn after the hero for a while, and then fly straight.
  seekers: {
    aim: 'target',
    repeat: 4,
    every: 0.7,
    count: 4,
    arc: 4.2,
    jitter: 0.15,
    x: RIM,
    bullet: {
      style: 'seeker',
      radius: 0.18,
      speed: 5.5,
      homing: [
        [0, 2],
        [1, 2],
        [1.6, 0],
      ],
    },
  },
  // Waves of petals fill the arena. Each petal is a tight cluster, and the lanes between the petals are wide.
  eclipse: {
    aim: 'target',
    repeat: 10,
    every: 0.6,
    spin: 0.26,
    count: 12,
    x: RIM,
    fire: { repeat: 4, speedStep: 0.025, count: 5, arc: 0.12, bullet: { style: 'pellet', radius: 0.1, speed: 2.3 } },
  },
} as const satisfies Record<string, Pattern>;
