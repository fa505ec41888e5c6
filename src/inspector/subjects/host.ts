import type { RunningBrain } from '../../brain/internal.js';
import { currentValue, inArgument, type TunableValue } from '../../core/index.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import { detailOf } from '../../world/internal.js';
import { Lane } from '../time/lane.js';
import { latestAt } from '../time/ordered.js';
import { factsOf, type Reading, readBrain } from './reading.js';
import type { Knob, Subject } from './subject.js';

interface Watched {
  readonly lane: Lane;
  readonly stopTracing: () => void;
  /** Its clock, when the inspector's last moved. */
  time: number;
}

/** What `foekit/body` asks of a body. A host's may have any of them. */
const BODY_FIELDS = ['health', 'maxHealth', 'x', 'y', 'vx', 'vy', 'facing', 'onFloor'];
const BUDGET = 32 * 1024 * 1024;
const READING_BYTES = 3000;
/** The share of its length that a history over its budget loses. */
const CUT = 0.1;

/** Brains that some other engine ticks. Time is theirs, so it stands still when the game does. */
export class HostSubject implements Subject {
  readonly timeline = undefined;
  readonly lanes = new Map<number, Lane>();
  readonly marks = [];
  first = 0;
  last = 0;
  private cursor: number | undefined;
  private readonly watched = new Map<RunningBrain, Watched>();
  /** What the sliders say, by the definition's name, for brains that come later. */
  private readonly tuned = new Map<string, Record<string, TunableValue>>();
  private nextId = 1;
  private changes = 0;

  constructor(private readonly brains: () => Iterable<unknown>) {
    this.poll();
  }

  get now(): number {
    return Math.max(this.cursor ?? this.last, this.first);
  }

  poll(): readonly unknown[] {
    const present = new Set(this.brains());
    this.last = [...this.watched.keys()].reduce((last, brain) => Math.max(last, this.tickOf(brain)), this.last);
    for (const brain of this.watched.keys()) if (!present.has(brain)) this.drop(brain);
    for (const brain of present) if (!this.watched.has(brain as RunningBrain)) this.watch(brain as RunningBrain);
    for (const [brain, watched] of this.watched) {
      const { lane } = watched;
      // Its owner has rewound it, which leaves no trace.
      if (brain.time < watched.time) lane.show(this.last, brain.states, brain.program);
      watched.time = brain.time;
      const stretch = lane.stretches[lane.stretches.length - 1];
      stretch.reading ??= readLive(brain);
    }
    this.keepToBudget();
    return [this.last, this.now, this.changes];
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

  knobs(): Knob[] {
    const programs = new Map([...this.watched.keys()].reverse().map(({ program }) => [program.name, program]));
    return [...programs.values()].reverse().flatMap(({ name: owner, tunables, overrides }) =>
      [...tunables.values()].map((tunable) => ({
        tunable: { ...tunable, name: `${owner}.${tunable.name}` },
        owner,
        value: currentValue(tunable, overrides),
      })),
    );
  }

  tune(name: string, value: TunableValue): void {
    const owner = this.knobs().find(({ tunable }) => tunable.name === name)?.owner as string;
    const set = { [name.slice(owner.length + 1)]: value };
    const brains = [...this.watched.keys()].filter(({ program }) => program.name === owner);
    // Brains that shared a program go on sharing one, and a refusal comes before any has changed.
    const programs = new Map([...new Set(brains.map(({ program }) => program))].map((old) => [old, old.tuned(set)]));
    for (const brain of brains) brain.program = programs.get(brain.program) ?? brain.program;
    this.tuned.set(owner, { ...this.tuned.get(owner), ...set });
    this.changes++;
  }

  close(): void {
    for (const brain of this.watched.keys()) this.drop(brain);
  }

  private tickOf(brain: RunningBrain): number {
    const lived = Math.max(brain.time - (this.watched.get(brain) as Watched).time, 0);
    return this.last + (lived / (brain.timeScale || 1)) * TICKS_PER_SECOND;
  }

  private watch(brain: RunningBrain): void {
    if (!brain?.program) inArgument.wrong(brain, 'mountInspector', "a brain, as a definition's spawn() returns");
    const { name, tunables } = brain.program;
    const tuned = Object.entries(this.tuned.get(name) ?? {}).filter(([key]) => tunables.has(key));
    brain.tune(Object.fromEntries(tuned));
    const lane = new Lane(this.nextId, `${name} ${this.nextId++}`);
    lane.show(this.last, brain.states, brain.program);
    lane.overhear(brain, () => this.tickOf(brain));
    const stopTracing = brain.trace((entry) => {
      lane.note(this.tickOf(brain), detailOf(entry), brain.program);
      this.changes++;
    });
    this.lanes.set(lane.id, lane);
    this.watched.set(brain, { lane, stopTracing, time: brain.time });
    this.changes++;
  }

  private drop(brain: RunningBrain): void {
    const { lane, stopTracing } = this.watched.get(brain) as Watched;
    stopTracing();
    brain.onlooker = undefined;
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
