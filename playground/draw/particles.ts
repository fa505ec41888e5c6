import type { ActorView, Effect } from 'foekit/world';
import { CrowdLayer } from './crowd.js';
import { along, circle, range, TURN, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import { Pen } from './pen.js';

interface Burst {
  readonly shape: 'spark' | 'puff' | 'ring';
  readonly count: number;
  readonly colour: number;
  readonly speed: number;
  readonly seconds: number;
  readonly size: number;
  /** The direction of the burst, in radians. Without a heading, particles fly in all directions. */
  readonly heading?: number;
  readonly spread?: number;
}

interface Particle {
  readonly burst: Burst;
  readonly from: Vector;
  readonly angle: number;
  readonly reach: number;
  readonly seconds: number;
  age: number;
}

const MAX_PARTICLES = 600;

function ring(colour: number, size: number): Burst {
  return { shape: 'ring', count: 1, colour, speed: 0, seconds: 0.35, size };
}

function burstsFor({ type, name, facing, actor: id }: Effect, actor: ActorView | undefined): Burst[] {
  const ahead = facing > 0 ? 0 : Math.PI;
  const isOfProp = id === 0;
  const isMinor = actor?.role === 'creature';
  const sparks = { shape: 'spark', speed: 16, seconds: 0.35, size: 0.09 } as const;
  // The members of a crowd die by the hundred, and a full burst for each would hide the fight.
  if (actor && CrowdLayer.handles(actor))
    return type === 'death' ? [{ ...sparks, count: 3, colour: PALETTE.bone, speed: 9 }] : [];
  if (name === 'flare' && type === 'visual')
    return [
      { shape: 'puff', count: 50, colour: PALETTE.flame, speed: 14, seconds: 0.7, size: 0.7 },
      { ...ring(PALETTE.flame, 6), seconds: 0.6 },
    ];
  if (type === 'hit' && !actor?.statuses.includes(name)) {
    const colour = actor?.role === 'hero' ? PALETTE.harm : PALETTE.white;
    return [{ ...sparks, count: 14, colour, heading: ahead, spread: 2.2 }, ring(colour, 1.7)];
  }
  if (type === 'death')
    return [
      { ...sparks, count: isMinor ? 14 : 44, colour: PALETTE.bone, seconds: isMinor ? 0.4 : 0.9 },
      ring(PALETTE.bone, isMinor ? 1.6 : 5),
    ];
  if (type === 'break' && isOfProp)
    return [
      { shape: 'puff', count: 18, colour: PALETTE.edge, speed: 7, seconds: 0.7, size: 0.55 },
      { ...sparks, count: 16, colour: PALETTE.steel },
    ];
  if (type === 'break') return [{ ...sparks, count: 8, colour: PALETTE.steel, speed: 8 }];
  if (type === 'sound' || type === 'hit') return [];
  if (name === 'blast' || name === 'bigBlast') {
    const size = name === 'blast' ? 4 : 7;
    return [
      { shape: 'puff', count: 30, colour: PALETTE.flame, speed: size * 2.4, seconds: 0.5, size: 0.7 },
      ring(PALETTE.harm, size),
    ];
  }
  if (name !== 'dust') return [ring(PALETTE.steel, 2.2)];
  return [
    {
      shape: 'puff',
      count: 9,
      colour: PALETTE.edge,
      speed: 6,
      seconds: 0.55,
      size: 0.36,
      heading: Math.PI - ahead + facing * 0.35,
      spread: 0.7,
    },
  ];
}

/** Sparks, dust and rings. They are only for show, so they may use any randomness. */
export class Particles {
  readonly pen = new Pen();
  private particles: Particle[] = [];

  add(effect: Effect, actor: ActorView | undefined): void {
    const from: Vector = [effect.x, effect.y - (effect.name === 'dust' ? 0.1 : (actor?.height ?? 0.4) / 2)];
    for (const burst of burstsFor(effect, actor)) {
      for (const _ of range(Math.min(burst.count, MAX_PARTICLES - this.particles.length))) {
        const angle = (burst.heading ?? 0) + (Math.random() - 0.5) * (burst.spread ?? TURN);
        const seconds = burst.seconds * (0.7 + Math.random() * 0.5);
        this.particles.push({
          burst,
          from,
          angle,
          seconds,
          reach: burst.speed * seconds * (0.2 + Math.random() * 0.5),
          age: 0,
        });
      }
    }
  }

  clear(): void {
    this.particles = [];
  }

  draw(dt: number): void {
    const pen = this.pen.clear();
    for (const particle of this.particles) particle.age += dt;
    this.particles = this.particles.filter(({ age, seconds }) => age < seconds);
    for (const { burst, from, angle, reach, age, seconds } of this.particles) {
      const left = 1 - age / seconds;
      const spread = 1 - left * left * left;
      const at = along(from, angle, reach * spread);
      const { shape, size, colour } = burst;
      if (shape === 'spark')
        pen.line([at, along(at, angle, 0.05 + 0.7 * left * left)], size * left + 0.02, colour, Math.min(1, left * 2));
      else if (shape === 'puff') pen.disc(at, size * (0.4 + spread), colour, left * 0.45);
      else pen.line(circle(from, size * (0.2 + 0.8 * spread)), 0.14 * left, colour, left * 0.8);
    }
  }
}
