// The size, speed and jump of a side-view body.

import { inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { HAZARD_MARGIN, hasHazards, hazardTouching } from '../../level/internal.js';

/** How a body moves in a side view. Speeds are in tiles a second. */
export interface Jumper {
  /** The width of the body's box, in tiles. */
  readonly width: number;
  /** The height of the body's box, in tiles. */
  readonly height: number;
  /** The body's sideways speed, both on the floor and in the air. */
  readonly speed: number;
  /** The body's greatest upward speed on take-off. It jumps less hard where that is enough. At 0 it never jumps. */
  readonly jumpSpeed: number;
  /** The downward acceleration, in tiles a second squared. Default 49, as in a world. */
  readonly gravity?: number;
  /** Whether the body can drop through one-way tiles. Default true. */
  readonly dropsThrough?: boolean;
  /** The body's speed on a ladder. The default is 0, at which it uses no ladder. */
  readonly climbSpeed?: number;
  /** The body's width while it is on a ladder, if it is narrower there. */
  readonly climbWidth?: number;
  /** Whether the body keeps out of hazard tiles. Default true. */
  readonly avoidsHazards?: boolean;
  /** The longest tick, in seconds, at which the planned jumps must still land. Default 1/30. */
  readonly longestTick?: number;
  /**
   * A safety margin in tiles, for an engine whose jumps do not follow an exact arc. A jump is planned only if it would
   * still land when it peaks this much lower or higher than it should. Default 0.
   */
  readonly margin?: number;
}

/** A `Jumper` that has been checked, with its defaults filled in. */
export type JumperStats = { -readonly [Name in keyof Jumper]-?: Jumper[Name] };

export const JUMPER_KEYS = [
  'width',
  'height',
  'speed',
  'jumpSpeed',
  'gravity',
  'dropsThrough',
  'longestTick',
  'margin',
  'climbSpeed',
  'climbWidth',
  'avoidsHazards',
] as const;
const DEFAULT_GRAVITY = 49;
export const DEFAULT_TICK = 1 / 60;
export const GRAVITY_RANGE = { min: 1, max: 10_000 } as const;

const SIZE_RANGE = { min: 0.01, max: 1000 } as const;

export function jumperStats(jumper: Partial<Jumper>, size: Partial<Jumper>, place: string): JumperStats {
  return {
    width: inArgument.number(size.width, `${place} › width`, SIZE_RANGE),
    height: inArgument.number(size.height, `${place} › height`, SIZE_RANGE),
    speed: inArgument.number(jumper.speed, `${place} › speed`, { min: 0.1, max: 1000 }),
    jumpSpeed: inArgument.number(jumper.jumpSpeed, `${place} › jumpSpeed`, { min: 0, max: 1000 }),
    gravity: inArgument.number(jumper.gravity ?? DEFAULT_GRAVITY, `${place} › gravity`, GRAVITY_RANGE),
    dropsThrough: inArgument.flag(jumper.dropsThrough ?? true, `${place} › dropsThrough`),
    longestTick: inArgument.number(jumper.longestTick ?? 1 / 30, `${place} › longestTick`, { min: 0.001, max: 0.25 }),
    margin: inArgument.number(jumper.margin ?? 0, `${place} › margin`, { min: 0, max: 10 }),
    climbSpeed: inArgument.number(jumper.climbSpeed ?? 0, `${place} › climbSpeed`, { min: 0, max: 1000 }),
    climbWidth: inArgument.number(
      jumper.climbWidth ?? size.climbWidth ?? size.width,
      `${place} › climbWidth`,
      SIZE_RANGE,
    ),
    avoidsHazards: inArgument.flag(jumper.avoidsHazards ?? true, `${place} › avoidsHazards`),
  };
}

/** Returns the width of the part of a body that stays on the floor when it stands at a ledge's end. */
export function gripOf({ width }: JumperStats): number {
  return Math.min(0.25, width / 2);
}

/** Whether a body that avoids hazards is in one, or is so near to one that a small error would hurt it. */
export function isInDanger(level: Level, { width, height, avoidsHazards }: JumperStats, { x, y }: Point): boolean {
  if (!avoidsHazards || !hasHazards(level)) return false;
  const box = { x, y: y + HAZARD_MARGIN / 2, width: width + HAZARD_MARGIN, height: height + HAZARD_MARGIN };
  return hazardTouching(level, box) !== undefined;
}

/**
 * Returns the seconds until a body that takes off at `launch` comes down to `rise` tiles above its start. It returns
 * NaN if the body never gets that high.
 */
export function airTime({ gravity }: JumperStats, launch: number, rise: number): number {
  return (launch + Math.sqrt(launch * launch - 2 * gravity * rise)) / gravity;
}
