import type { Overrides, SnapshotBuffer, Tunables } from '../core/index.js';
import type { Box, Level, Point, Spawn } from '../level/index.js';
import type { LiveActor } from './actors/live-actor.js';
import type { Role } from './scenes/roles.js';
import type { Simulation } from './simulation.js';
import type { PropView } from './view.js';

declare const opaque: unique symbol;

/** A scene's rigid props, as `physics()` of `foekit/physics` makes them. */
export interface Physics {
  readonly [opaque]: 'physics';
}

/** All that the world knows of physics, so that it need not load any. */
export interface Plugin {
  readonly $is: 'physics';
  /** The names of its kinds. */
  readonly kinds: readonly string[];
  readonly layers: readonly string[];
  /** The types of spawn that are its to place. */
  readonly types: readonly string[];
  readonly tunables: Tunables;
  /** Its types, as an editor's objects can take them. */
  roles(overrides: Overrides): Role[];
  load(): Promise<void>;
  attach(world: Simulation): Attachment;
}

/** A plug-in's part of one world. */
export interface Attachment {
  /** Checks a level's spawns, and returns the work of putting them in place of all props. */
  prepare(level: Level, spawns: readonly Spawn[]): () => void;
  /** Whether a prop of a kind would be clear of walls and other props there. */
  fits(kind: string, at: Point): boolean;
  /** Called when the tunables have changed. */
  retune(): void;
  /** Runs after the actors have moved, and before they hit. */
  step(flicks: number): void;
  /** The level, with the obstacles that this actor meets. */
  levelFor(actor: LiveActor): Level;
  /** How much of a move along one axis an actor can make. */
  clearRun(actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number;
  view(): PropView[];
  write(buffer: SnapshotBuffer): void;
  read(buffer: SnapshotBuffer): void;
  /** Plain state, which is hashed. */
  save(): object;
  /** What makes a restored world go on exactly. It is not hashed, and a world opens without it. */
  saveEngine(): object | null;
  load(data: unknown, engine: unknown, place: string): void;
}
