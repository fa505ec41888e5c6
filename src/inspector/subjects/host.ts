import type { RunningBrain } from '../../brain/internal.js';
import { inArgument, type TunableValue } from '../../core/index.js';
import { Lane } from '../time/lane.js';
import { latestAt } from '../time/ordered.js';
import { HostTuning } from './host-tuning.js';
import { factsOf, type Reading, readBrain } from './reading.js';
import type { Knob, Subject } from './subject.js';

interface Watched {
  readonly lane: Lane;
  readonly stopTracing: () => void;
  /** Its own clock when it was last seen to move, and the inspector's then. */
  time: number;
  tick: number;
}

/** What `foekit/body` asks of a body. A host's may have any of them. */
const BODY_FIELDS = ['health', 'maxHealth', 'x', 'y', 'vx', 'vy', 'facing', 'onFloor'];
const BUDGET = 32 * 1024 * 1024;
const READING_BYTES = 3000;
/** The share of its length that a history over its budget loses. */
const CUT = 0.1;
const POLLS_BETWEEN_LOOKS = 30;

/** Brains that some other engine ticks. Time is theirs, so it stands still when the game does. */
export class HostSubject implements Subject {
  readonly timeline = undefined;
  /** The brains are ticked at any rate, so this is only the scale of the lanes. */
  readonly ticksPerSecond = 60;
  readonly lanes = new Map<number, Lane>();
  readonly marks = [];
  first = 0;
  last = 0;
  private cursor: number | undefined;
  private readonly watched = new Map<RunningBrain, Watched>();
  private readonly tuning = new HostTuning();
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
    this.keepTime();
    for (const brain of this.watched.keys()) if (!present.has(brain)) this.drop(brain);
    for (const brain of present) if (!this.watched.has(brain as RunningBrain)) this.watch(brain as RunningBrain);
    for (const [brain, { lane }] of this.watched) {
      const stretch = lane.stretches[lane.stretches.length - 1];
      stretch.reading ??= readLive(brain);
    }
    this.keepToBudget();
    // A paused game can still change a body.
    return [this.last, this.now, this.changes, Math.floor(this.polls++ / POLLS_BETWEEN_LOOKS)];
  }

  /** Going to the end follows the game again. */
  seek(tick: number): void {
    this.cursor = tick < Math.floor(this.last) ? tick : undefined;
  }

  cast(): Lane[] {
    return [...this.lanes.values()].filter((lane) => lane.isPresent(this.now, this.now));
  }

  favourite(): number | undefined {
    return this.cast()[0]?.id;
  }

  idOf(brain: unknown): number | undefined {
    this.poll();
    return this.watched.get(brain as RunningBrain)?.lane.id;
  }

  actorOf(id: number): RunningBrain | undefined {
    return [...this.watched].find(([, { lane }]) => lane.id === id)?.[0];
  }

  read(id: number): Reading | undefined {
    const brain = this.actorOf(id);
    if (this.cursor === undefined) return brain && readLive(brain);
    const stretches = this.lanes.get(id)?.stretches ?? [];
    const stretch = latestAt(stretches, this.now);
    if (!stretch?.label) return undefined;
    // A stretch that was over within a frame was never read.
    return stretch.reading ?? stretches.slice(stretches.indexOf(stretch)).find(({ reading }) => reading)?.reading;
  }

  knobs(shown: number | undefined): Knob[] {
    return this.tuning.knobs(this.actorOf(shown ?? 0));
  }

  tune(name: string, value: TunableValue): void {
    this.tuning.tune(name, value);
    this.changes++;
  }

  close(): void {
    for (const brain of this.watched.keys()) this.drop(brain);
  }

  /** Each brain counts for itself, as they may be ticked in turns. One that was left out for a while rejoins the others. */
  private tickOf(brain: RunningBrain): number {
    const { time, tick } = this.watched.get(brain) as Watched;
    const lived = Math.max(brain.time - time, 0) / (brain.timeScale || 1);
    return Math.max(tick + lived * this.ticksPerSecond, this.last);
  }

  private keepTime(): void {
    let { last } = this;
    for (const [brain, watched] of this.watched) {
      if (brain.time === watched.time) continue;
      const tick = this.tickOf(brain);
      // Its owner has rewound it, which leaves no trace.
      if (brain.time < watched.time) watched.lane.show(tick, brain.states, brain.program);
      Object.assign(watched, { time: brain.time, tick });
      last = Math.max(last, tick);
    }
    this.last = last;
  }

  private watch(brain: RunningBrain): void {
    if (!brain?.program) inArgument.wrong(brain, 'mountInspector', "a brain, as a definition's spawn() returns");
    this.tuning.add(brain);
    const lane = new Lane(this.nextId, `${brain.program.name} ${this.nextId++}`);
    lane.show(this.last, brain.states, brain.program);
    lane.overhear(brain, () => this.tickOf(brain));
    const stopTracing = brain.trace((entry) => {
      lane.note(this.tickOf(brain), entry, brain.program);
      this.changes++;
    });
    this.lanes.set(lane.id, lane);
    this.watched.set(brain, { lane, stopTracing, time: brain.time, tick: this.last });
    this.changes++;
  }

  private drop(brain: RunningBrain): void {
    const { lane, stopTracing } = this.watched.get(brain) as Watched;
    stopTracing();
    this.tuning.remove(brain);
    brain.onInactive = undefined;
    lane.end(this.last);
    this.watched.delete(brain);
    this.changes++;
  }

  private keepToBudget(): void {
    const lanes = [...this.lanes.values()];
    const bytes = lanes.reduce((sum, lane) => sum + lane.bytes + lane.stretches.length * READING_BYTES, 0);
    if (bytes <= BUDGET) return;
    this.first += (this.last - this.first) * CUT;
    for (const lane of lanes) {
      lane.forgetBefore(this.first);
      if (!lane.isPresent(this.first, Infinity)) this.lanes.delete(lane.id);
    }
  }
}

function readLive(brain: RunningBrain): Reading {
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
