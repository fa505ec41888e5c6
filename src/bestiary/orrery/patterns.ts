// The orrery's bullet patterns. Each number here is one of its tunables. Bullets come in clusters, so that the arena looks
// full while the lanes between the clusters stay wide.

import type { BulletCurve, Pattern } from 'foekit/world';

/** Bullets start at the rim of its body. */
const RIM = 1.2;

const pellet = { style: 'pellet', radius: 0.11 } as const;
const orb = { style: 'orb', radius: 0.24 } as const;

/** A value that changes evenly from one number to another, and then stays. */
function easing(from: number, to: number, seconds: number): BulletCurve {
  return [
    [0, from],
    [seconds, to],
  ];
}

/** Rings of planets that burst out and then slow down. Each has a tail of pellets, and each ring is turned by half a gap. */
const rings: Pattern = {
  aim: 'target',
  repeat: 6,
  every: 0.5,
  spin: 0.2,
  count: 16,
  x: RIM,
  fire: [
    { bullet: { ...orb, speed: easing(7, 4, 0.8) } },
    { delay: 0.08, repeat: 3, every: 0.06, bullet: { ...pellet, speed: easing(7, 4, 0.8) } },
  ],
};

/** Four fans at the hero. Each is five rows deep, and the later rows catch up with the first. */
const needles: Pattern = {
  aim: 'target',
  repeat: 4,
  every: 0.7,
  fire: {
    repeat: 5,
    every: 0.05,
    speedStep: 0.07,
    count: 7,
    arc: 2.4,
    x: RIM,
    bullet: { style: 'needle', radius: 0.1, speed: 6.5 },
  },
};

/** Two spirals that turn against each other. */
const spiral: Pattern = {
  aim: 'target',
  fire: [
    { repeat: 20, every: 0.2, spin: 0.24, count: 5, x: RIM, bullet: { ...orb, speed: 4.5 } },
    {
      repeat: 13,
      every: 0.3,
      spin: -0.42,
      count: 5,
      x: RIM,
      fire: { repeat: 6, every: 0.025, spin: -0.025, bullet: { ...pellet, speed: 3.6, turn: -0.12 } },
    },
  ],
};

/** Comets fly out, come to rest, and burst into stars. */
const comets: Pattern = {
  aim: 'target',
  repeat: 3,
  every: 1.1,
  spin: 0.63,
  count: 5,
  x: RIM,
  bullet: {
    ...orb,
    radius: 0.45,
    speed: easing(10, 0, 1.2),
    lifetime: 1.4,
    split: { count: 9, repeat: 3, speedStep: 0.06, bullet: { ...pellet, speed: easing(1, 3.8, 1) } },
  },
};

/** Slow rings that the hero must get through while she escapes the beam or the seekers. */
const ripples: Pattern = {
  repeat: 3,
  every: 0.8,
  spin: 0.26,
  count: 12,
  x: RIM,
  fire: { count: 3, arc: 0.06, bullet: { ...pellet, speed: 4 } },
};

/** Seekers leave all round it, turn after the hero for a while, and then fly straight. */
const seekers: Pattern = {
  aim: 'target',
  repeat: 4,
  every: 0.7,
  count: 5,
  jitter: 0.15,
  x: RIM,
  bullet: { style: 'seeker', radius: 0.18, speed: 5.5, homing: easing(2.6, 0, 1.8) },
};

/** The rows of a petal, from its tip to its stem. */
const PETAL = [1, 3, 5, 6, 4, 2];

/** Waves of petals fill the whole arena, and bend a little as they go. */
const eclipse: Pattern = {
  aim: 'target',
  repeat: 11,
  every: 0.6,
  spin: 0.26,
  count: 12,
  x: RIM,
  fire: PETAL.map((count, row) => ({
    delay: row / 12,
    count,
    arc: (count - 1) / 40,
    bullet: { ...pellet, speed: easing(3.5, 2.1, 1), turn: 0.06, lifetime: 11 },
  })),
};

export const patterns = { rings, needles, spiral, comets, ripples, seekers, eclipse };
