// What a brain may ask of a body. Games implement these, so none may ever gain a required member.

import type { Box, Level, Point } from '../level/index.js';

/** -1 is left and 1 is right. */
export type Facing = -1 | 1;

/** A body that moves. Speeds are in tiles a second. */
export interface Moving extends Point {
  readonly vx: number;
  readonly vy: number;
  readonly onFloor: boolean;
  facing: Facing;
  /** 1 is its usual weight, and at 0 it floats. */
  gravityScale: number;
  /** Sets its velocity. A `vx` other than 0 turns it that way. Without `vy`, it goes on rising or falling. */
  move(vx: number, vy?: number): void;
}

/** A body that can be hurt. */
export interface Living {
  readonly health: number;
  readonly maxHealth: number;
}

/** A body that knows where the hero, the floor and the walls are. */
export interface Sensing {
  /** Where the hero is, seen or not. */
  readonly hero: Point;
  /** The y of the first floor at or below a point, or of the level's bottom. */
  floorBelow(point: Point): number;
  /** The x of the nearest wall on one side of this body. */
  wallToward(side: Facing): number;
}

/** A body that can look about it, with the senses of this entry point. */
export interface Watching extends Readonly<Box> {
  readonly facing: Facing;
  readonly level: Level;
  /** Where the hero is, seen or not. */
  readonly hero: Readonly<Box> & Living;
}

/** How something is launched. By default it starts at rest, centred on the shooter's middle. */
export interface Shot {
  /** With `y`, where in the level it starts. It is a position, not an offset. */
  readonly x?: number;
  readonly y?: number;
  readonly vx?: number;
  readonly vy?: number;
}

/** A body that attacks. The host owns the damage. Hitboxes and shots take the name of the brain's `attack`. */
export interface Attacking {
  /** Makes a hitbox harmful until it is closed. */
  openHitbox(name: string): void;
  closeHitbox(name: string): void;
  /** Hurts what is in a hitbox at this instant. */
  strike(hitbox: string): void;
  /** Launches a projectile, or summons a creature, by the name of its kind. */
  fire(kind: string, shot?: Shot): void;
  /** How many of that kind it has fired that are still about. */
  shotsOut(kind: string): number;
}

/** The payload of an `alert` event: the point that an ally has called out. */
export interface Alert extends Point {
  /** That ally's id. */
  readonly caller: number;
}

/** A body that has allies. */
export interface Cooperating {
  /** How many of its living allies hold a token of this name. Its own does not count. */
  tokensOut(name: string): number;
  /** Holds a token, whether or not one is free. */
  takeToken(name: string): void;
  returnToken(name: string): void;
  /**
   * Sends an `alert` event to its living allies within `earshot` tiles, or half of that through a wall. Each hears only
   * the first call of a tick.
   */
  alertAllies(about: Point, earshot: number): void;
}

/** How a sound is played, and who can hear it. */
export interface SoundOptions {
  /** Multiplies the sound's own. */
  readonly pitch?: number;
  /** Multiplies the sound's own. */
  readonly volume?: number;
  /** How many tiles away other brains can hear it. By default they cannot. */
  readonly carries?: number;
}

/** A body that is seen and heard. The host decides what each name looks and sounds like. */
export interface Showing {
  /** Shows something once, such as a puff of dust. */
  effect(name: string): void;
  sound(name: string, options?: SoundOptions): void;
  /** Plays a sound over and over, until `stopLoop`. */
  startLoop(sound: string): void;
  stopLoop(sound: string): void;
}
