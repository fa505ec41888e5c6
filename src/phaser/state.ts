// What the motion, the combat and the body of a foe need to know of that foe and of its scene.
import type Phaser from 'phaser';
import type { Facing, Living, Shot, Watching } from '../body/index.js';
import type { RunningBrain } from '../brain/internal.js';
import { refuse, unknownName } from '../core/index.js';
import type { KindSpec, OpenHitbox, Stats } from '../world/internal.js';
import type { ArcadeSprite, Foe, FoesOptions } from './api.js';
import type { TileGrid } from './grid.js';
import type { HeroBody, SpriteBox } from './sprite-box.js';

/** The id that brains are given for the hero, as in a world. */
export const HERO_ID = 1;

/** One foe, with the fields that the public `Foe` hides. Times are in flicks. */
export interface FoeState extends Foe<ArcadeSprite> {
  readonly foes: FoesState;
  readonly spec: KindSpec;
  readonly stats: Stats;
  readonly body: FoeBodyState;
  readonly brain: RunningBrain | undefined;
  /** The name of the attack that a touch of its body counts as. */
  readonly contactAttack: string;
  readonly staggeredFor: number;
  knockbackX: number;
  /** Whether this is a piercing projectile that has already hit the hero, and cannot hit again. */
  hasPierced: boolean;
  readonly shooter: FoeState | undefined;
  /** What this foe has fired, until that is released. */
  readonly shots: Set<FoeState>;
  readonly isReleased: boolean;
  /** False once the foe is released, and while its Arcade body is disabled. */
  readonly isPresent: boolean;
  readonly isAlive: boolean;
  /** Whether the foe can hurt the hero now. It must be alive and not staggered. */
  readonly isHarmful: boolean;
  loseHealth(amount: number): void;
  endFlight(): void;
}

export interface FoeBodyState extends SpriteBox, Living, Pick<Watching, 'level'> {
  readonly id: number;
  readonly facing: Facing;
  readonly gravity: number;
  readonly tokens: ReadonlySet<string>;
  onFloor: boolean;
  openHitboxes: readonly OpenHitbox[];
}

/** All the foes of one scene. */
export interface FoesState {
  readonly options: FoesOptions<ArcadeSprite>;
  readonly world: Phaser.Physics.Arcade.World;
  readonly grid: TileGrid;
  readonly heroBody: HeroBody;
  readonly all: readonly FoeState[];
  readonly bySprite: ReadonlyMap<ArcadeSprite, FoeState>;
  /** The foes that hold each token, whether they are alive or not. */
  readonly holdersByToken: Map<string, Set<FoeState>>;
  /** The foes that have heard an alert in this step. */
  readonly alerted: Set<FoeState>;
  fire(shooter: FoeState, kind: string, shot: Shot): FoeState | undefined;
  unregister(foe: FoeState): void;
}

/** Finds one of the kinds that a foe can fire. */
export function firedKind({ spec }: FoeState, name: string): KindSpec {
  const names = spec.dependencies.map((kind) => kind.name);
  return (
    spec.dependencies[names.indexOf(name)] ?? refuse('argument', spec.name, unknownName('kind to fire', name, names))
  );
}

/** Visits every item, even if the game's code throws on some. The first error is thrown at the end, as in a world. */
export function forEachDeferringErrors<T>(items: Iterable<T>, visit: (item: T) => void): void {
  const errors: unknown[] = [];
  for (const item of items) {
    try {
      visit(item);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
}
