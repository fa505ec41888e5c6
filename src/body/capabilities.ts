// Capabilities are the small interfaces that a brain may ask of a body. Games implement them, so no capability may ever
// gain a required member.

import type { Box, Level, Point } from '../level/index.js';

/** -1 is left and 1 is right. */
export type Facing = -1 | 1;

/** A body that moves. Speeds are in tiles a second. */
export interface Moving extends Point {
  /** The body's velocity to the right. */
  readonly vx: number;
  /** The body's velocity downward. It is negative while the body rises. */
  readonly vy: number;
  /** Whether the body is standing on something. */
  readonly onFloor: boolean;
  /** The way that the body faces. A brain may set it. */
  facing: Facing;
  /** Multiplies gravity for this body. 1 is normal, and at 0 the body floats. */
  gravityScale: number;
  /**
   * Sets the velocity. A `vx` other than 0 turns the body that way. Without `vy`, the body goes on rising or falling.
   */
  move(vx: number, vy?: number): void;
}

/** A body that can be hurt. */
export interface Living {
  /** The health that is left. At 0 the body is slain. */
  readonly health: number;
  /** The body's health when it is unhurt. */
  readonly maxHealth: number;
}

/** A body that knows where the hero, the floor and the walls are. */
export interface Sensing {
  /** Where the hero is, whether or not the body can see him. */
  readonly hero: Point;
  /** Returns the y of the first floor at or below a point, or of the level's bottom if there is no floor. */
  floorBelow(point: Point): number;
  /** Returns the x of the nearest wall on one side of this body. */
  wallToward(side: Facing): number;
}

/** A body that can use the side-view senses, such as `seesAhead` and `wallAhead`. */
export interface Watching extends Readonly<Box> {
  /** The way that the body looks. */
  readonly facing: Facing;
  /** The level whose tiles the senses test. */
  readonly level: Level;
  /** Where the hero is, whether or not the body can see him. */
  readonly hero: Readonly<Box> & Living;
}

/** How a projectile or a summoned creature is launched. By default it starts at rest, at the shooter's middle. */
export interface Shot {
  /** The x at which the shot starts. This is a position in the level, not an offset from the shooter. */
  readonly x?: number;
  /** The y at which the shot starts, also as a position in the level. */
  readonly y?: number;
  /** The shot's velocity to the right, in tiles a second. Default 0. */
  readonly vx?: number;
  /** The shot's velocity downward, in tiles a second. Default 0. */
  readonly vy?: number;
}

/** A body that attacks. The host game decides the damage. Hitboxes and shots take the name of the brain's `attack`. */
export interface Attacking {
  /** Makes a hitbox harmful until it is closed. */
  openHitbox(name: string): void;
  /** Makes an open hitbox harmless again. */
  closeHitbox(name: string): void;
  /** Hurts whatever is inside a hitbox at this instant, without leaving the hitbox open. */
  strike(hitbox: string): void;
  /** Launches a projectile, or summons a creature, by the name of its kind. */
  fire(kind: string, shot?: Shot): void;
  /** Returns how many projectiles or creatures of a kind this body has fired that still exist. */
  shotsOut(kind: string): number;
}

/** A body that can show where a hitbox is about to be, as a ground marker or a warning line. */
export interface Warning {
  /** Shows a hitbox without making it harmful. */
  showWarning(hitbox: string): void;
  /** Stops showing a hitbox that `showWarning` showed. */
  hideWarning(hitbox: string): void;
}

/** A body that fires bullet patterns, which it knows by name. */
export interface FiringPatterns {
  /** Begins a pattern. Its bullets take the name of the brain's `attack`. */
  firePattern(name: string): void;
  /** Stops a pattern from firing any more. Its bullets fly on. */
  stopPattern(name: string): void;
}

/** A body that can answer a hit before it lands. The host game decides what each defence does. */
export interface Defending {
  /** Puts a defence in force until it is lowered. */
  raiseDefence(name: string): void;
  /** Ends a defence that `raiseDefence` put in force. */
  lowerDefence(name: string): void;
}

/** A body that keeps in touch with what it fires or summons, and with whatever fired or summoned it. */
export interface Summoning extends Attacking {
  /** Launches a projectile, or summons a creature, and returns its body. The result is undefined if the game made none. */
  fire(kind: string, shot?: Shot): (Point & Living & { readonly id: number }) | undefined;
  /** The body that fired or summoned this one, for as long as that body is in the game. It may be dead. */
  readonly summoner: (Point & Living & { readonly id: number }) | undefined;
}

/** The payload of an `alert` event: the point that an ally has called out. */
export interface Alert extends Point {
  /** The id of the ally that called. */
  readonly caller: number;
}

/** A body that has allies. */
export interface Cooperating {
  /** Returns how many living allies hold a token of this name. The body's own token does not count. */
  tokensOut(name: string): number;
  /** Takes a token, whether or not one is free. Check first with `tokenFree`. */
  takeToken(name: string): void;
  /** Gives a token back, so that an ally can take its turn. */
  returnToken(name: string): void;
  /**
   * Sends an `alert` event to living allies within `earshot` tiles, or half of that through a wall. Each ally hears
   * only the first call of a tick.
   */
  alertAllies(about: Point, earshot: number): void;
}

/** How a sound is played, and who can hear it. */
export interface SoundOptions {
  /** Multiplies the sound's own pitch. */
  readonly pitch?: number;
  /** Multiplies the sound's own volume. */
  readonly volume?: number;
  /** How many tiles away other brains can hear the sound. By default they cannot hear it. */
  readonly carries?: number;
}

/** A body that is seen and heard. The host game decides what each name looks and sounds like. */
export interface Showing {
  /** Shows something once, such as a puff of dust. */
  effect(name: string): void;
  /** Plays a sound once. */
  sound(name: string, options?: SoundOptions): void;
  /** Plays a sound over and over, until `stopLoop`. */
  startLoop(sound: string): void;
  /** Stops a sound that `startLoop` started. */
  stopLoop(sound: string): void;
}
