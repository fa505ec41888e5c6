import { inArgument } from '../../core/index.js';

/** How a body gets about, seen from the side. Speeds are in tiles a second. */
export interface Jumper {
  readonly width: number;
  readonly height: number;
  /** Sideways, on the floor and in the air. */
  readonly speed: number;
  /** The fastest that it can leave the floor. It jumps less hard where that will do, and at 0 never. */
  readonly jumpSpeed: number;
  /** In tiles a second, each second. Default 49, as in a world. */
  readonly gravity?: number;
  /** Whether it can drop through one-way tiles. Default true. */
  readonly dropsThrough?: boolean;
  /** The longest tick that its links must bear, in seconds. Default 1/30. */
  readonly longestTick?: number;
}

export type Figures = { -readonly [Name in keyof Jumper]-?: Jumper[Name] };

export const FIGURES = ['width', 'height', 'speed', 'jumpSpeed', 'gravity', 'dropsThrough', 'longestTick'] as const;
const USUAL_GRAVITY = 49;
export const USUAL_TICK = 1 / 60;
export const GRAVITIES = { min: 1, max: 10_000 } as const;

const SIZES = { min: 0.01, max: 1000 } as const;

export function figuresOf(jumper: Partial<Jumper>, size: Partial<Jumper>, place: string): Figures {
  return {
    width: inArgument.number(size.width, `${place} › width`, SIZES),
    height: inArgument.number(size.height, `${place} › height`, SIZES),
    speed: inArgument.number(jumper.speed, `${place} › speed`, { min: 0.1, max: 1000 }),
    jumpSpeed: inArgument.number(jumper.jumpSpeed, `${place} › jumpSpeed`, { min: 0, max: 1000 }),
    gravity: inArgument.number(jumper.gravity ?? USUAL_GRAVITY, `${place} › gravity`, GRAVITIES),
    dropsThrough: inArgument.flag(jumper.dropsThrough ?? true, `${place} › dropsThrough`),
    longestTick: inArgument.number(jumper.longestTick ?? 1 / 30, `${place} › longestTick`, { min: 0.001, max: 0.25 }),
  };
}

/** Seconds until a body that goes up at `launch` comes down to `rise` above where it began. NaN if it never gets there. */
export function airTime({ gravity }: Figures, launch: number, rise: number): number {
  return (launch + Math.sqrt(launch * launch - 2 * gravity * rise)) / gravity;
}
