import type { Noise } from '../body/index.js';
import type { Settings, Snapshot } from '../brain/index.js';
import type { Edit, Effect, GameTraceEntry, Input, Outcome, RunningGame, TraceDetail } from '../game/internal.js';
import type { Level, Point } from '../level/index.js';
import type { Actor } from './actor.js';
import type { Perspective } from './perspective.js';
import type { Scene } from './scenes/scene.js';
import type { Drop, Item, Sky } from './things.js';
import type { Gizmo, Rect, View } from './view.js';

export type { Edit, Effect, Input, Outcome, TraceDetail };

/** One thing that happened to an actor. `name` is the state, goal, kind, attack or event concerned. */
export type WorldTraceEntry = GameTraceEntry;

export type WorldListener = (entry: WorldTraceEntry) => void;

/** A world as JSON. Store it whole; what else it holds is not part of the API. */
export interface WorldSave {
  readonly format: 'foekit-save';
  readonly version: number;
  readonly scene: string;
}

/** Where a new actor goes. */
export interface Placement {
  readonly x: number;
  readonly y: number;
  /** Tunables for this one alone. */
  readonly set?: Settings;
}

/** A running scene. It steps 60 times a second, and the same inputs always lead to the same state. */
export interface World extends RunningGame {
  readonly scene: Scene;
  /** Its tiles, without the spawns. An actor's own `level` has the props in it too. */
  readonly level: Level;
  /** Changing it keeps creatures and props where they are, and removes projectiles. */
  perspective: Perspective;
  /** Where the pointer is pressed on this tick. */
  readonly pointer: Point | undefined;
  readonly seed: number;
  /** Steps taken since the fight began. */
  readonly tick: number;
  /** From 0 to 1000. Steps are still 60 a second, but each covers this much of its usual time. */
  timeScale: number;
  /** Once it is set it stays, and nothing is hit any more. The world can still be stepped. */
  readonly outcome: Outcome | undefined;
  readonly hero: Actor;
  /** In order of id. */
  readonly actors: readonly Actor[];
  /** The values of the scene's own tunables. */
  readonly tuning: Readonly<Record<string, unknown>>;
  /** Replace it whole to change it. */
  sky: Sky;
  /** From 6 until 18 o'clock. */
  readonly isDay: boolean;
  /** The items that lie about. Beyond 200, the oldest go. */
  readonly drops: readonly Drop[];
  /** What there has been to hear in the last quarter of a second. */
  readonly noises: readonly Noise[];

  /** Takes one step: edits, rules, brains, motion, hits, and then their events. Returns what there is to hear and see. */
  step(input?: Input, edits?: readonly Edit[]): readonly Effect[];
  /** The actor with an id, while it is in the world. */
  actor(id: number): Actor | undefined;
  /** Changes a tile to `empty`, `solid`, `oneWay` or a terrain. `level` is then a new object. */
  setTile(column: number, row: number, tile: string): void;
  /** Takes the hero to another level at the end of the tick, with its cast in place of all else. */
  changeLevel(level: Level): void;
  /** Lays an item on the ground. */
  drop(item: Item, at: Point): void;
  /** Takes one of `drops` away. */
  take(drop: Drop): void;
  /** Adds an actor of one of the scene's kinds. It starts to think and move on the next tick. */
  spawn(kind: string, placement: Placement): Actor;
  /** Whether there is room to spawn a kind at a point, or to add a kind of prop. */
  fits(kind: string, at: Point): boolean;
  /** All that is needed to draw it, as plain data. With an area, it has only the actors there, the hero and bosses. */
  view(area?: Rect): View;
  /** The debug shapes of one living actor, or of all, as plain data. */
  gizmos(id?: number): readonly Gizmo[];
  /** Listens to what happens. Returns the way to stop listening. */
  trace(listener: WorldListener): () => void;

  /** A fingerprint of all that a save holds of its state. */
  hash(): string;
  /** Takes a snapshot, over an earlier one if given. */
  snapshot(over?: Snapshot): Snapshot;
  /** Goes back to a snapshot of any world of the same scene. No hook runs. */
  rewind(snapshot: Snapshot): void;
  /** All of its state as JSON, for its scene's `restore`. */
  save(): WorldSave;
}
