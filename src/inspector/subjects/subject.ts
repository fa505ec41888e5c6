import type { Tunable, TunableValue } from '../../brain/index.js';
import type { Lane } from '../time/lane.js';
import type { Mark } from '../time/recording.js';
import type { RunningTimeline } from '../time/running-timeline.js';
import type { Reading } from './reading.js';

/** With more actors than this, the inspector lists only some. */
export const CROWD = 300;

/** A tunable, whose own `value` is what a reset gives, and what it is set to. */
export interface Knob {
  readonly tunable: Tunable;
  /** The kind that it belongs to, if it is not the scene's own. Its name then begins with that. */
  readonly owner: string | undefined;
  readonly value: TunableValue;
}

/** What the panel looks at: a fight on a timeline, or brains in some other engine. */
export interface Subject {
  /** Brains in some other engine have none. */
  readonly timeline: RunningTimeline | undefined;
  readonly ticksPerSecond: number;
  readonly lanes: ReadonlyMap<number, Lane>;
  readonly marks: readonly Mark[];
  readonly first: number;
  readonly last: number;
  /** The tick that is shown. */
  readonly now: number;
  /** Looks for news, once a frame. Returns values of which one changes whenever there is any. */
  poll(): readonly unknown[];
  seek(tick: number): void;
  /** The actors that are there now, or some of a crowd. */
  cast(): { readonly id: number; readonly name: string }[];
  /** Whom to show when nobody is chosen. */
  favourite(): number | undefined;
  /** Between ids and what the user knows an actor by. */
  idOf(actor: unknown): number | undefined;
  actorOf(id: number): unknown;
  read(id: number): Reading | undefined;
  knobs(shown: number | undefined): Knob[];
  /** Throws for a value that cannot be, and then changes nothing. */
  tune(name: string, value: TunableValue): void;
  close(): void;
}
