import type { Random } from '../core/index.js';
import type { Level } from '../level/index.js';
import type { Placed, Target } from './bearing.js';

/** What steering asks of a body. From the side, it should be weightless. */
export interface Steered extends Placed {
  readonly vx: number;
  readonly vy: number;
  move(vx: number, vy: number): void;
}

/** How nimble a body is. */
export interface Agility {
  /** Its top speed, in tiles a second. */
  readonly speed: number;
  /** The most that its velocity changes in a second. */
  readonly acceleration: number;
}

/**
 * One tick's wishes. Each is a velocity, which counts `weight` times, by default once. Lists of others may hold the
 * body itself. It is good until `go`, so do not keep it.
 */
export interface Steering {
  /** Straight at a target, at top speed. */
  seek(target: Target, weight?: number): Steering;
  /** Straight away from it. */
  flee(target: Target, weight?: number): Steering;
  /** To a target, braking in time to stop on it. */
  arrive(target: Target, weight?: number): Steering;
  /** To where it can cut a moving target off. */
  pursue(target: Target, weight?: number): Steering;
  /** Away from where a moving threat is about to be. */
  evade(target: Target, weight?: number): Steering;
  /** Along a course that drifts at random. Give the brain's memory a `wanderAngle` of 0. */
  wander(memory: { wanderAngle: number }, random: Random, weight?: number): Steering;
  /** Away from each of the others that is within `radius`, and harder the nearer it is. */
  separate(others: readonly Target[], radius: number, weight?: number): Steering;
  /** At the others' mean velocity. */
  align(others: readonly Target[], weight?: number): Steering;
  /** Toward the others' centre. */
  cohere(others: readonly Target[], weight?: number): Steering;
  /** Away from each wall or edge of the level that is within `range` of its box, and harder the nearer it is. */
  avoidWalls(level: Level, range: number, weight?: number): Steering;
  /** Adds the wishes up, cuts the sum to the top speed, and accelerates toward that. With no wish, it brakes. */
  go(): void;
}
