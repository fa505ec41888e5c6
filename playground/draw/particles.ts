import type { ActorView, Effect } from 'foekit/world';
import type { Caption } from './captions.js';
import { CrowdLayer } from './crowd.js';
import { type HitResult, hitResultOf } from './hit-results.js';
import { along, circle, range, TURN, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import { Pen } from './pen.js';

interface Burst {
  readonly shape: 'spark' | 'puff' | 'ring' | 'flash';
  readonly count: number;
  readonly colour: number;
  readonly speed: number;
  readonly seconds: number;
  readonly size: number;
  /** The direction of the burst, in radians. Without a heading, particles fly in all directions. */
  readonly heading?: number;
  readonly spread?: number;
  /** Whether the burst plays backward, so that it closes in on its origin. */
  readonly isInward?: boolean;
}

interface Particle {
  readonly burst: Burst;
  readonly from: Vector;
  readonly angle: number;
  readonly reach: number;
  readonly seconds: number;
  age: number;
}

/** The word for a hit's result, which rises above the actor. */
interface RisingWord {
  readonly result: HitResult;
  readonly from: Vector;
  age: number;
}

const MAX_PARTICLES = 600;
const WORD_SECONDS = 0.7;
const RAPID_RESULT_SECONDS = 0.15;
/** Under rapid fire, each hit makes only a few sparks, so that they hide nothing. */
const RAPID_HIT: Burst = { shape: 'spark', count: 2, colour: PALETTE.white, speed: 12, seconds: 0.25, size: 0.06 };

function ring(colour: number, size: number): Burst {
  return { shape: 'ring', count: 1, colour, speed: 0, seconds: 0.35, size };
}

function burstsOfResult({ colour, sparks, flash, isAtGuard, isInward }: HitResult): Burst[] {
  return [
    { shape: 'spark', count: sparks, colour, speed: 12 + sparks / 3, seconds: 0.35, size: 0.08, isInward },
    { ...ring(colour, Math.max(flash * 1.3, 1.1)), count: isAtGuard ? 0 : 1, isInward },
    { shape: 'flash', count: flash > 0 ? 1 : 0, colour: PALETTE.white, speed: 0, seconds: 0.22, size: flash },
  ];
}

function burstsFor({ type, name, facing, actor: id }: Effect, actor: ActorView | undefined): Burst[] {
  const ahead = facing > 0 ? 0 : Math.PI;
  const isOfProp = id === 0;
  const isMinor = actor?.role === 'creature';
  const sparks = { shape: 'spark', speed: 16, seconds: 0.35, size: 0.09 } as const;
  // The members of a crowd die by the hundred, and a full burst for each would hide the fight.
  if (actor && CrowdLayer.handles(actor))
    return type === 'death' ? [{ ...sparks, count: 3, colour: PALETTE.bone, speed: 9 }] : [];
  if (name === 'flare' && type === 'visual' && actor?.role === 'boss')
    return [
      { ...sparks, count: 48, colour: PALETTE.flame, speed: 22, seconds: 0.8 },
      { shape: 'flash', count: 1, colour: PALETTE.white, speed: 0, seconds: 0.4, size: 5 },
      ...[6, 11, 18].map((size) => ({ ...ring(PALETTE.bone, size), seconds: 0.9 })),
    ];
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
  /** Each actor has at most one word. */
  private readonly words = new Map<number, RisingWord>();

  add(effect: Effect, actor: ActorView | undefined, isUnderRapidFire = false): void {
    const { x, y, type, name } = effect;
    const { width = 0, height = 0.4, facing = 1 } = actor ?? {};
    const result = hitResultOf(effect);
    const from: Vector = result?.isAtGuard
      ? [x + facing * (width / 2 + 0.25), y - height * 0.62]
      : [x, y - (name === 'dust' ? 0.1 : height / 2)];
    const word = this.words.get(effect.actor);
    const isRapid = result
      ? word?.result === result && word.age < RAPID_RESULT_SECONDS
      : type === 'hit' && isUnderRapidFire;
    // The word goes above the label that names the actor's state.
    if (result) this.words.set(effect.actor, { result, from: [x, y - height - 1.1], age: 0 });
    for (const burst of isRapid ? [RAPID_HIT] : result ? burstsOfResult(result) : burstsFor(effect, actor)) {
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
    this.words.clear();
  }

  get captions(): Caption[] {
    return [...this.words.values()].map(({ result: { word, colour }, from: [x, y], age }) => ({
      text: word,
      at: [x, y - 0.5 * Math.sqrt(age / WORD_SECONDS)],
      colour,
      alpha: Math.min(1, 3 * (1 - age / WORD_SECONDS)),
    }));
  }

  draw(dt: number): void {
    const pen = this.pen.clear();
    for (const [id, word] of this.words) {
      word.age += dt;
      if (word.age >= WORD_SECONDS) this.words.delete(id);
    }
    for (const particle of this.particles) particle.age += dt;
    this.particles = this.particles.filter(({ age, seconds }) => age < seconds);
    for (const { burst, from, angle, reach, age, seconds } of this.particles) {
      const left = 1 - age / seconds;
      const spread = burst.isInward ? left * left : 1 - left * left * left;
      const at = along(from, angle, reach * spread);
      const { shape, size, colour } = burst;
      if (shape === 'spark')
        pen.line([at, along(at, angle, 0.05 + 0.7 * left * left)], size * left + 0.02, colour, Math.min(1, left * 2));
      else if (shape === 'flash')
        pen.star(from, 4, size * (0.5 + spread / 2), size * 0.16 * left, 0.3, colour, Math.min(1, left * 2));
      else if (shape === 'puff') pen.disc(at, size * (0.4 + spread), colour, left * 0.45);
      else
        pen.line(circle(from, size * (0.2 + 0.8 * spread), size > 6 ? 96 : undefined), 0.14 * left, colour, left * 0.8);
    }
  }
}
