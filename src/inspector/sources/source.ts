import type { Tunable, TunableValue } from '../../brain/index.js';
import type { ActorInfo } from '../actor-info.js';
import type { ActorTrack } from '../time/actor-track.js';
import type { TimelineMarker } from '../time/recording.js';
import type { RunningTimeline } from '../time/running-timeline.js';

/** With more actors than this, the inspector lists only some. */
export const MAX_LISTED_ACTORS = 300;

/** A tunable, whose own `value` is what a reset gives, and what it is set to. */
export interface TunableEntry {
  readonly tunable: Tunable;
  /** The kind that it belongs to, if it is not the scene's own. Its name then begins with that. */
  readonly owner: string | undefined;
  readonly value: TunableValue;
}

/** What the panel looks at: a fight on a timeline, or brains in some other engine. */
export interface InspectorSource {
  /** Brains in some other engine have none. */
  readonly timeline: RunningTimeline | undefined;
  readonly ticksPerSecond: number;
  readonly tracks: ReadonlyMap<number, ActorTrack>;
  readonly markers: readonly TimelineMarker[];
  readonly first: number;
  readonly last: number;
  /** The tick that is shown. */
  readonly now: number;
  /** Looks for news, once a frame. Returns values of which one changes whenever there is any. */
  poll(): readonly unknown[];
  seek(tick: number): void;
  /** The actors that are there now, or some of a crowd. */
  listActors(): { readonly id: number; readonly name: string }[];
  /** Whom to show when nobody is chosen. */
  defaultActor(): number | undefined;
  /** Between ids and what the user knows an actor by. */
  idOf(actor: unknown): number | undefined;
  actorOf(id: number): unknown;
  infoOf(id: number): ActorInfo | undefined;
  tunables(shown: number | undefined): TunableEntry[];
  /** Throws for a value that cannot be, and then changes nothing. */
  tune(name: string, value: TunableValue): void;
  close(): void;
}
