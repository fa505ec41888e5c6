// The public interfaces of bullet patterns.
import type { Settings, Tuned } from '../brain/index.js';
import type { Point } from '../level/index.js';

/**
 * Bullets to fire, as plain data. A pattern is given a place and a direction. It repeats them in time, copies them in
 * space, and fires a `bullet`, or further patterns, from each copy. Angles are in radians, clockwise on screen. In a kind,
 * each number becomes a tunable.
 */
export interface Pattern<Value = number | Tuned<number>> {
  /** How many seconds it waits before it first fires. Default 0. */
  readonly delay?: Value;
  /** How many times it fires. Default 1. */
  readonly repeat?: Value;
  /** The seconds from one repeat to the next. Default 0. */
  readonly every?: Value;
  /**
   * Where it points each time that it fires. `target` is the shooter's `hero`, and for a hero's team it is the nearest
   * enemy. By default it keeps the direction that it was given.
   */
  readonly aim?: 'target' | 'up' | 'down' | 'left' | 'right';
  /** Turns it away from that direction. Default 0. */
  readonly angle?: Value;
  /** Turns it further at each repeat, which makes a spiral. Default 0. */
  readonly spin?: Value;
  /** The share of their speed that bullets gain at each repeat. At 0.1 the third repeat is 20% faster. Default 0. */
  readonly speedStep?: Value;
  /** How many copies it fires at once. They make a ring, unless it has an `arc` or a `width`. Default 1. */
  readonly count?: Value;
  /** The angle from the first copy to the last, which makes a fan. */
  readonly arc?: Value;
  /** The distance from the first copy to the last, side by side, which makes a wall. */
  readonly width?: Value;
  /** How far ahead each copy starts, along its own direction. Default 0. */
  readonly x?: Value;
  /** How far to its own right each copy starts. Default 0. */
  readonly y?: Value;
  /** Turns each copy at random, by up to this angle either way. Default 0. */
  readonly jitter?: Value;
  /** Changes the speed of each copy at random, by up to this share either way. Default 0. */
  readonly speedJitter?: Value;
  /** The bullet that each copy fires. A pattern has either this or `fire`. */
  readonly bullet?: Bullet<Value>;
  /** The pattern, or the patterns, that each copy fires. */
  readonly fire?: Pattern<Value> | readonly Pattern<Value>[];
}

/** A constant, or a list of `[seconds, value]` points in order of time. Between two points the value changes evenly. */
export type BulletCurve<Value = number | Tuned<number>> = Value | readonly (readonly [seconds: Value, value: Value])[];

/** A round bullet of a pattern. It has no brain, and is not an actor. */
export interface Bullet<Value = number | Tuned<number>> {
  /** A name that tells the game how to draw it. Default `bullet`. */
  readonly style?: string;
  /** Its speed, in tiles a second. Below 0 it flies backward. */
  readonly speed: BulletCurve<Value>;
  /** How fast it turns, in radians a second. Default 0. */
  readonly turn?: BulletCurve<Value>;
  /** How fast it may turn toward its target, in radians a second. Default 0. */
  readonly homing?: BulletCurve<Value>;
  /** Its radius, in tiles. Default 0.15. */
  readonly radius?: Value;
  /** The health that it takes. Default 1. */
  readonly damage?: Value;
  /** Multiplies the victim's `knockback`. Default 1. */
  readonly force?: Value;
  /** The poise that it takes. The default is its damage. */
  readonly poise?: Value;
  /** After how many seconds it is gone, up to 120. Default 20. */
  readonly lifetime?: Value;
  /** The pattern that it fires when its `lifetime` ends, from where it is and along its heading. */
  readonly split?: Pattern<Value>;
  /** What it does at a wall. One that passes is gone when it is 8 tiles outside the level. Default `break`. */
  readonly walls?: 'break' | 'pass';
  /** Words by which a defence can recognise it, such as `unblockable`. */
  readonly tags?: readonly string[];
}

/** Where a pattern is fired from, and in which direction. */
export interface PatternOptions {
  /** A fixed place in the level. By default the pattern follows its shooter's middle. */
  readonly at?: Point;
  /** A point that fixes its direction. By default it points along its shooter's gaze, or to the side that it faces. */
  readonly toward?: Point;
}

/** What some bullets have in common, for drawing. */
export interface BulletStyle {
  /** The `style` of the bullets. */
  readonly name: string;
  /** Their team. */
  readonly team: string;
  /** The name of the attack that their hits count as. */
  readonly attack: string;
}

/** Live bullets, for drawing. Each array has one entry for each bullet, with the oldest first. */
export interface BulletsView {
  /** How many bullets there are. */
  readonly count: number;
  /** The x of each centre, in tiles. */
  readonly x: Float64Array;
  /** The y of each centre, in tiles. */
  readonly y: Float64Array;
  /** Each speed to the right, in tiles a second. */
  readonly vx: Float64Array;
  /** Each speed down the screen, in tiles a second. */
  readonly vy: Float64Array;
  /** Each radius, in tiles. */
  readonly radius: Float64Array;
  /** Each bullet's index in `styles`. */
  readonly style: Uint16Array;
  /** The styles that are in use. */
  readonly styles: readonly BulletStyle[];
}

/** The options of `inspectPattern`. */
export interface InspectPatternOptions {
  /** Values for the kind's tunables. */
  readonly set?: Settings;
  /** Where the target stands. By default it is 10 tiles to the right. */
  readonly target?: Point;
  /** The seed of the random spreads. Default 1. */
  readonly seed?: number;
}

/** What a pattern does when it is fired from (0, 0) toward the right, with nothing in its way. */
export interface PatternInspection {
  /** The pattern, with the present value of each tunable. */
  readonly pattern: Pattern<number>;
  /** How many bullets it fires in all, with those that come of splits. */
  readonly bullets: number;
  /** The seconds until the shooter has fired its last bullet. */
  readonly firingSeconds: number;
  /** The seconds until the last bullet's lifetime ends. */
  readonly seconds: number;
  /** Returns its bullets at some seconds after it began. */
  at(seconds: number): BulletsView;
}
