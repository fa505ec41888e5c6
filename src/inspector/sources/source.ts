import type { Tunable, TunableValue } from '../../brain/index.js';
import type { ActorInfo } from '../actor-info.js';
import type { ActorTrack } from '../time/actor-track.js';
import type { TimelineMarker } from '../time/recording.js';
import type { RunningTimeline } from '../time/running-timeline.js';

/** With more actors than this, the inspector lists only some of them. */
export const MAX_LISTED_ACTORS = 300;

/** A row of the Tuning tab. `value` is the present value, and `tunable.value` is the value that a reset restores. */
export interface TunableEntry {
  readonly tunable: Tunable;
  /** The kind that the tunable belongs to, which is also the first part of its name. A scene's own tunable has none. */
  readonly owner: string | undefined;
  readonly value: TunableValue;
}

/** Where the inspector gets its data: a fight on a timeline, or a list of brains that another engine ticks. */
export interface InspectorSource {
  /** A list of brains has no timeline, because the inspector cannot pause or rewind its engine. */
  readonly timeline: RunningTimeline | undefined;
  readonly ticksPerSecond: number;
  /** Each actor's track, by the actor's id. */
  readonly tracks: ReadonlyMap<number, ActorTrack>;
  readonly markers: readonly TimelineMarker[];
  /** The earliest tick that can be shown. */
  readonly first: number;
  /** The latest tick that can be shown. */
  readonly last: number;
  /** The tick that is shown. */
  readonly now: number;
  /** Call this once a frame. At least one of the returned values changes whenever there is something new to draw. */
  poll(): readonly unknown[];
  seek(tick: number): void;
  /** The actors at the present tick. In a crowd, it may list only some. */
  listActors(): { readonly id: number; readonly name: string }[];
  /** The id of the actor to show when the user has chosen none. */
  defaultActor(): number | undefined;
  /** Converts the public `selected`, which is an id or a brain, to an id. `actorOf` converts back. */
  idOf(actor: unknown): number | undefined;
  actorOf(id: number): unknown;
  infoOf(id: number): ActorInfo | undefined;
  /** Lists every tunable. `shown` is the id of the selected actor. */
  tunables(shown: number | undefined): TunableEntry[];
  /** Sets a tunable. For an invalid value it throws, and changes nothing. */
  tune(name: string, value: TunableValue): void;
  close(): void;
}
