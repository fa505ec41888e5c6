import type { Attacking, Living, Moving, Sensing, Showing } from '../body/index.js';
import type { Brain } from '../brain/index.js';
import type { World } from './world.js';

/** A creature or projectile in a world, and the body that its brain drives. */
export interface Actor extends Moving, Living, Sensing, Attacking, Showing {
  /** Never used twice in a world. Remember other actors by this. */
  readonly id: number;
  readonly kind: string;
  readonly team: string;
  readonly world: World;
  readonly brain: Brain | undefined;
  readonly width: number;
  readonly height: number;
  /** Setting it hurts or heals without a hit. It stays between 0 and `maxHealth`. */
  health: number;
  /** From 0 to 1000. It multiplies the world's, for the brain and the body alike. */
  timeScale: number;
  /** While this is set, it cannot be hit. */
  dodging: boolean;
  /** Whether it is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  readonly staggered: boolean;
  /** Whether the player holds one of the scene's controls. */
  held(control: string): boolean;
  /** Whether the player pressed it on this tick. */
  pressed(control: string): boolean;
  /** Puts it somewhere else at once. */
  teleport(x: number, y: number): void;
  /** Drops through the one-way tiles that it stands on. Returns whether it did. */
  dropThrough(): boolean;
  /** Takes it out of the world at the end of the tick. */
  remove(): void;
}

/** One hit, as both brains are told of it. */
export interface Hit {
  readonly attack: string;
  readonly damage: number;
  readonly attacker: number;
  readonly victim: number;
}

/** The events that a world sends to brains, beside those that clips name. */
export interface WorldEvents {
  /** It was hit. */
  readonly hit: Hit;
  /** It hit something. */
  readonly struck: Hit;
  /** Its state's clip, which does not loop, has ended. */
  readonly clipEnd: undefined;
}
