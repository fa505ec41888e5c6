// Lets the inspector watch and tune brains that the user's own engine ticks.
import type { RunningBrain } from '../../brain/internal.js';
import { inArgument, type TunableValue } from '../../core/index.js';
import { type ActorInfo, factsOf, readBrain } from '../actor-info.js';
import { ActorTrack } from '../time/actor-track.js';
import { countUpTo, latestAt } from '../time/by-tick.js';
import type { TimelineMarker } from '../time/recording.js';
import { BrainListTuning } from './brain-list-tuning.js';
import type { InspectorSource, TunableEntry } from './source.js';

interface WatchedBrain {
  readonly track: ActorTrack;
  readonly stopTracing: () => void;
  /** The brain's clock when it was last seen to advance, in seconds. */
  time: number;
  /** The inspector's tick at that moment. */
  tick: number;
}

/** The fields that `foekit/body` asks of a body. A body in another engine may have any of them. */
const BODY_FIELDS = ['health', 'maxHealth', 'x', 'y', 'vx', 'vy', 'facing', 'onFloor'];
const MAX_HISTORY_BYTES = 32 * 1024 * 1024;
const ACTOR_INFO_BYTES = 3000;
/** The share of the history that is dropped when the history is over its budget. */
const SHARE_TO_DROP = 0.1;
const POLLS_PER_REFRESH = 30;

/**
 * Brains that another engine ticks. The inspector's time follows their clocks, so it stands still when the game does.
 */
export class BrainListSource implements InspectorSource {
  readonly timeline = undefined;
  /** The engine may tick at any rate, so this only sets the scale of the tracks. */
  readonly ticksPerSecond = 60;
  readonly tracks = new Map<number, ActorTrack>();
  readonly markers: TimelineMarker[] = [];
  first = 0;
  last = 0;
  /** The past tick that is shown, or undefined while the inspector follows the live game. */
  private cursor: number | undefined;
  private readonly watched = new Map<RunningBrain, WatchedBrain>();
  private readonly tuning = new BrainListTuning();
  private nextId = 1;
  private changes = 0;
  private polls = 0;

  constructor(private readonly brains: () => Iterable<unknown>) {
    this.poll();
  }

  get now(): number {
    return Math.max(this.cursor ?? this.last, this.first);
  }

  poll(): readonly unknown[] {
    const present = new Set(this.brains());
    this.advanceClock();
    for (const brain of this.watched.keys()) if (!present.has(brain)) this.drop(brain);
    this.followReloads();
    for (const brain of present) if (!this.watched.has(brain as RunningBrain)) this.watch(brain as RunningBrain);
    for (const [brain, { track }] of this.watched) {
      const segment = track.segments[track.segments.length - 1];
      segment.info ??= readLive(brain);
    }
    this.keepToBudget();
    // A paused game can still change a body, so the last value forces a redraw now and then.
    return [this.last, this.now, this.changes, Math.floor(this.polls++ / POLLS_PER_REFRESH)];
  }

  /** Seeking to the last tick goes back to following the live game. */
  seek(tick: number): void {
    this.cursor = tick < Math.floor(this.last) ? tick : undefined;
  }

  listActors(): ActorTrack[] {
    return [...this.tracks.values()].filter((track) => track.isPresent(this.now, this.now));
  }

  defaultActor(): number | undefined {
    return this.listActors()[0]?.id;
  }

  idOf(brain: unknown): number | undefined {
    this.poll();
    return this.watched.get(brain as RunningBrain)?.track.id;
  }

  actorOf(id: number): RunningBrain | undefined {
    return [...this.watched].find(([, { track }]) => track.id === id)?.[0];
  }

  infoOf(id: number): ActorInfo | undefined {
    const brain = this.actorOf(id);
    if (this.cursor === undefined) return brain && readLive(brain);
    const segments = this.tracks.get(id)?.segments ?? [];
    const segment = latestAt(segments, this.now);
    if (!segment?.label) return undefined;
    // A segment that ended within one frame was never read, so the next segment's info stands in for it.
    return segment.info ?? segments.slice(segments.indexOf(segment)).find(({ info }) => info)?.info;
  }

  tunables(shown: number | undefined): TunableEntry[] {
    this.followReloads();
    return this.tuning.tunables(this.actorOf(shown ?? 0));
  }

  tune(name: string, value: TunableValue): void {
    this.followReloads();
    this.tuning.tune(name, value);
    this.changes++;
  }

  close(): void {
    for (const brain of this.watched.keys()) this.drop(brain);
  }

  /**
   * Converts a brain's clock to the inspector's ticks. Each brain is counted separately, because an engine may tick
   * brains in turns. A brain that was not ticked for a while catches up with the others.
   */
  private tickOf(brain: RunningBrain): number {
    const { time, tick } = this.watched.get(brain) as WatchedBrain;
    const elapsed = Math.max(brain.time - time, 0) / (brain.timeScale || 1);
    return Math.max(tick + elapsed * this.ticksPerSecond, this.last);
  }

  private advanceClock(): void {
    let { last } = this;
    for (const [brain, watched] of this.watched) {
      if (brain.time === watched.time) continue;
      const tick = this.tickOf(brain);
      // The engine has rewound this brain. A rewind is not traced, so the states are read directly.
      if (brain.time < watched.time) watched.track.setStates(tick, brain.states, brain.program);
      Object.assign(watched, { time: brain.time, tick });
      last = Math.max(last, tick);
    }
    this.last = last;
  }

  /** A reloaded brain keeps its track. Its states are read directly, because a reload does not trace all that it changes. */
  private followReloads(): void {
    const reloaded = this.tuning.followReloads();
    if (reloaded.length === 0) return;
    for (const brain of reloaded) {
      const { track } = this.watched.get(brain) as WatchedBrain;
      track.name = `${brain.program.name} ${track.id}`;
      track.setStates(this.tickOf(brain), brain.states, brain.program);
    }
    const names = [...new Set(reloaded.map(({ program }) => program.name))];
    this.markers.push({ tick: this.last, type: 'reload', text: `Reloaded ${names.join(', ')}.` });
    this.changes++;
  }

  private watch(brain: RunningBrain): void {
    if (!brain?.program) inArgument.wrong(brain, 'mountInspector', "a brain, as a definition's spawn() returns");
    this.tuning.add(brain);
    const track = new ActorTrack(this.nextId, `${brain.program.name} ${this.nextId++}`);
    track.setStates(this.last, brain.states, brain.program);
    track.recordReasonsOf(brain, () => this.tickOf(brain));
    const stopTracing = brain.trace((entry) => {
      track.addTraceEntry(this.tickOf(brain), entry, brain.program);
      this.changes++;
    });
    this.tracks.set(track.id, track);
    this.watched.set(brain, { track, stopTracing, time: brain.time, tick: this.last });
    this.changes++;
  }

  private drop(brain: RunningBrain): void {
    const { track, stopTracing } = this.watched.get(brain) as WatchedBrain;
    stopTracing();
    this.tuning.remove(brain);
    brain.onInactive = undefined;
    track.end(this.last);
    this.watched.delete(brain);
    this.changes++;
  }

  private keepToBudget(): void {
    const tracks = [...this.tracks.values()];
    const bytes = tracks.reduce((sum, track) => sum + track.bytes + track.segments.length * ACTOR_INFO_BYTES, 0);
    if (bytes <= MAX_HISTORY_BYTES) return;
    this.first += (this.last - this.first) * SHARE_TO_DROP;
    this.markers.splice(0, countUpTo(this.markers, this.first - 1));
    for (const track of tracks) {
      track.forgetBefore(this.first);
      if (!track.isPresent(this.first, Infinity)) this.tracks.delete(track.id);
    }
  }
}

function readLive(brain: RunningBrain): ActorInfo {
  const fields = BODY_FIELDS.map((field) => [field, fieldOf(brain.body, field)]);
  const clip = brain.clips.map(({ name }) => name).join(', ') || undefined;
  const body = { ...Object.fromEntries(fields), clip, attack: brain.attack, telegraph: brain.telegraph };
  return readBrain(brain, brain.program.name, { Body: factsOf(body) });
}

/** The getters of a sprite that has been destroyed may throw. */
function fieldOf(body: unknown, field: string): unknown {
  try {
    const value = (body as Record<string, unknown>)[field];
    return typeof value === 'number' || typeof value === 'boolean' ? value : undefined;
  } catch {
    return undefined;
  }
}
