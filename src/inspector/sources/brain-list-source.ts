// Lets the inspector watch and tune brains that the user's own engine ticks.
import type { Program, RunningBrain } from '../../brain/internal.js';
import { currentValue, inArgument, type Overrides, type TunableValue } from '../../core/index.js';
import { type ActorInfo, factsOf, readBrain } from '../actor-info.js';
import { ActorTrack } from '../time/actor-track.js';
import { latestAt } from '../time/by-tick.js';
import { isSameValue } from '../time/tuning.js';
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
  readonly markers = [];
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
    return this.tuning.tunables(this.actorOf(shown ?? 0));
  }

  tune(name: string, value: TunableValue): void {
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

/** The watched brains that share one definition. */
interface TuningGroup {
  readonly label: string;
  /** For each brain, its program as the engine tuned it (`own`), and with the sliders applied on top (`tuned`). */
  readonly members: Map<RunningBrain, { own: Program; tuned: Program }>;
  /** The program whose values the sliders start from. It is kept after the last member has gone. */
  sample: Program;
  /** The values of the sliders that have been moved. */
  set: Overrides;
  /** Maps each `own` program to its `tuned` program, so that brains that shared a program still share one. */
  programs: WeakMap<Program, Program>;
}

/** Applies the sliders' values on top of the tuning that the engine gave each brain. */
class BrainListTuning {
  private readonly groups = new Map<Program['behaviour'], TuningGroup>();

  add(brain: RunningBrain): void {
    const { program } = brain;
    const takenLabels = [...this.groups.values()].map(({ label }) => label);
    let label = program.name;
    for (let i = 2; takenLabels.includes(label); i++) label = `${program.name} (${i})`;
    const group = this.groups.get(program.behaviour) ?? {
      label,
      members: new Map(),
      sample: program,
      set: {},
      programs: new WeakMap(),
    };
    this.groups.set(program.behaviour, group);
    const tuned = tunedBy(group, program);
    if (tuned !== program) brain.prepareTuning(tuned)();
    group.members.set(brain, { own: program, tuned });
  }

  remove(brain: RunningBrain): void {
    const { behaviour } = brain.program;
    const { members, set } = this.groups.get(behaviour) as TuningGroup;
    members.delete(brain);
    if (members.size + Object.keys(set).length === 0) this.groups.delete(behaviour);
  }

  tunables(shown: RunningBrain | undefined): TunableEntry[] {
    return [...this.groups.values()].flatMap((group) => {
      const [first] = group.members.keys();
      const brain = shown && group.members.has(shown) ? shown : first;
      if (brain) group.sample = ownProgramOf(brain, group);
      const { label, sample, set } = group;
      return [...sample.tunables.values()].map((tunable) => ({
        tunable: { ...tunable, name: `${label}.${tunable.name}`, value: currentValue(tunable, sample.overrides) },
        owner: label,
        value: currentValue(tunable, { ...sample.overrides, ...set }),
      }));
    });
  }

  /**
   * Sets a tunable in every brain of a group. Moving a slider back to its starting value restores each brain's own
   * value.
   */
  tune(fullName: string, value: TunableValue): void {
    const [label, ...path] = fullName.split('.');
    const name = path.join('.');
    const group = [...this.groups.values()].find((each) => each.label === label) as TuningGroup;
    const { sample, members } = group;
    const { [name]: _, ...others } = group.set;
    const checked = sample.tuned({ ...others, [name]: value }).overrides[name];
    const isReset = isSameValue(checked, sample.overrides[name] ?? sample.tunables.get(name)?.value);
    const next = { set: isReset ? others : { ...others, [name]: checked }, programs: new WeakMap() };
    // All the programs are built first, so that an invalid value throws before any brain has changed.
    const changes = [...members.keys()].map((brain) => {
      const own = ownProgramOf(brain, group);
      const tuned = tunedBy(next, own);
      return { brain, own, tuned, apply: brain.prepareTuning(tuned) };
    });
    Object.assign(group, next);
    for (const { brain, own, tuned, apply } of changes) {
      members.set(brain, { own, tuned });
      apply();
    }
  }
}

function tunedBy({ set, programs }: Pick<TuningGroup, 'set' | 'programs'>, own: Program): Program {
  const tuned = programs.get(own) ?? own.tuned(set);
  programs.set(own, tuned);
  return tuned;
}

/**
 * A brain's program without the sliders. If the engine has tuned the brain since they were applied, that tuning counts.
 */
function ownProgramOf(brain: RunningBrain, { members }: TuningGroup): Program {
  const member = members.get(brain);
  return member?.tuned === brain.program ? member.own : brain.program;
}
