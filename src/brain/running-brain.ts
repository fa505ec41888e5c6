import {
  checkOverrides,
  type Development,
  definedFields,
  development,
  inArgument,
  inSave,
  loadTime,
  MAX_STEP_SECONDS,
  type Overrides,
  type OwnSnapshot,
  ownSnapshot,
  RANDOM_STATE_LIMITS,
  type Snapshot,
  SnapshotBuffer,
  saveTime,
  TIME_SCALE_LIMITS,
  toFlicks,
} from '../core/index.js';
import type { Brain, BrainSave, ClipPosition, ClipTimings } from './brain.js';
import { BrainRuntime } from './brain-runtime.js';
import { CLIPS_CELL, CLOCK_CELL } from './cells.js';
import type { Description } from './description.js';
import type { Program } from './program.js';
import type { TraceListener } from './trace.js';

export const BRAIN_FORMAT = 'foekit-brain';
export const BRAIN_VERSION = 2;
const STATE_FIELDS = ['time', 'timeScale', 'random', 'sinceClips', 'memory', 'behaviour'];

/** The owner of a brain whose body shares the brain's tunables, such as a world's actor. */
export interface BrainHost {
  readonly brain: RunningBrain | undefined;
  /**
   * Throws if the body cannot take the values of `program`. Otherwise returns a function that gives those values to the
   * body, and the program to the brain. `changes` holds the values that the caller asked for by name.
   */
  prepareTuning(program: Program, changes: Overrides): () => void;
}

/** The public `Brain`, with the further methods that worlds, Phaser and the inspector use. */
export class RunningBrain extends BrainRuntime implements Brain {
  constructor(
    program: Program,
    body: unknown,
    randomState: number,
    readonly host?: BrainHost,
  ) {
    super(program, body, randomState);
  }

  get states(): string[] {
    return this.program.behaviour.states(this);
  }

  get clips(): ClipPosition[] {
    return this.program.behaviour.clips(this);
  }

  get telegraph(): string | undefined {
    return this.program.behaviour.telegraph(this);
  }

  /** Whether a step is under way, which means that the caller is inside one of this brain's hooks. */
  get isBusy(): boolean {
    return this.scope !== undefined;
  }

  get done(): boolean {
    return this.program.behaviour.isDone(this.cells);
  }

  get failed(): boolean {
    return this.program.behaviour.hasFailed(this.cells);
  }

  is(state: string): boolean {
    const { behaviour, name } = this.program;
    if (!behaviour.names.has(state)) inArgument.known(state, name, 'state', [...behaviour.names]);
    return this.states.includes(state);
  }

  start(): void {
    this.beginStep('start');
    this.program.behaviour.start(this);
    this.endStep();
  }

  tick(seconds: number, clips?: ClipTimings): void {
    if (!(typeof seconds === 'number' && seconds >= 0 && seconds <= MAX_STEP_SECONDS)) this.refuseSeconds(seconds);
    this.advance(toFlicks(seconds), clips);
    if (clips) this.sendClipEvents(clips);
  }

  /** Like `tick`, but in flicks and unchecked. Afterwards the host must call `sendClipEvents` itself. */
  advance(flicks: number, clips?: ClipTimings): void {
    const step = this.extras === undefined ? flicks : Math.round(flicks * this.extras.timeScale);
    if (clips) this.sendClipEvents(clips, step);
    this.beginStep('tick');
    this.tickFlicks = step;
    this.cells[CLOCK_CELL] += step;
    this.program.behaviour.tick(this);
    this.endStep();
  }

  sendClipEvents(clips: ClipTimings, comingStep = 0): void {
    this.expectNotInStep('tick');
    this.program.behaviour.sendClipEvents(this, clips, { tickEnd: this.now + comingStep, deadline: Infinity });
    this.cells[CLIPS_CELL] = this.now;
  }

  force(path: readonly string[]): void {
    this.runAsStep('force', () => this.program.behaviour.force(this, path));
  }

  tune(changes: unknown): void {
    const { program } = this;
    const checked = checkOverrides(program.tunables, changes, program.name);
    this.prepareTuning(program.tuned(checked), checked)();
  }

  /** Returns a function that switches the brain and its body to another tuning. A bad value throws at once. */
  prepareTuning(program: Program, changes: Overrides = {}): () => void {
    // An actor that has become another kind has a new brain, and its old brain no longer affects it.
    if (this.host?.brain === this) return this.host.prepareTuning(program, changes);
    return () => {
      this.program = program;
    };
  }

  /** Under `foekit/vite`, has the brain take each later version of its definition. */
  followEditsOf(definition: unknown): void {
    const plugin = development();
    if (plugin) this.followWith(plugin, definition);
  }

  // This is apart from its caller, so that a spawn in production makes no closure.
  private followWith(plugin: Development, definition: unknown): void {
    plugin.follow(this, ({ reloadBrain }) => reloadBrain(this, plugin.latest(definition)));
  }

  stop(): void {
    this.ensureExtras().isStopping = true;
    if (this.scope) return;
    this.beginStep('stop');
    this.endStep();
  }

  trace(listener: TraceListener): () => void {
    const extras = this.ensureExtras();
    const listen = (listeners: readonly TraceListener[]): void => {
      extras.listeners = listeners;
      extras.listener =
        listeners.length === 0
          ? undefined
          : (entry) => {
              for (const each of listeners)
                this.callHook(() => each(entry), this.program.behaviour.scope, 'a trace listener');
            };
    };
    listen([...extras.listeners, inArgument.callback(listener, `${this.program.name} › trace`)]);
    return () => listen(extras.listeners.filter((each) => each !== listener));
  }

  describe(): Description {
    return this.program.describe();
  }

  snapshot(over?: Snapshot): Snapshot {
    this.expectNotInStep('snapshot');
    const buffer = SnapshotBuffer.startWriting(this.program.behaviour, this.program.name, over);
    this.write(buffer);
    return buffer;
  }

  rewind(snapshot: Snapshot): void {
    const before = this.program;
    this.readSnapshot(snapshot);
    if (this.program !== before) this.prepareTuning(this.program)();
  }

  private readSnapshot(snapshot: Snapshot): void {
    this.expectNotInStep('rewind');
    this.read(SnapshotBuffer.startReading(this.program.behaviour, this.program.name, snapshot));
  }

  [ownSnapshot](): OwnSnapshot {
    const { program } = this;
    const snapshot = this.snapshot();
    // An automatic snapshot restores the body too, so the body must not be tuned again.
    const restore = (): void => {
      if (this.program.behaviour !== program.behaviour) this.switchProgram(program);
      this.readSnapshot(snapshot);
    };
    return { restore, reaches: [this.body], key: () => this.saveState() };
  }

  write(buffer: SnapshotBuffer): void {
    const { cells, program } = this;
    buffer.write(program);
    buffer.writeNumber(this.timeScale);
    buffer.writeNumber(this.randomState);
    buffer.writeNumbers(cells);
    program.memory.write(this.memory, buffer);
  }

  read(buffer: SnapshotBuffer): void {
    this.program = buffer.read();
    this.setTimeScale(buffer.readNumber());
    this.randomState = buffer.readNumber() | 0;
    buffer.readNumbers(this.cells);
    this.program.memory.read(this.memory, buffer);
  }

  save(): BrainSave {
    const { name, overrides } = this.program;
    const save = {
      format: BRAIN_FORMAT,
      version: BRAIN_VERSION,
      name,
      set: { ...overrides },
      state: this.saveState(),
    } as const;
    return save;
  }

  /** The brain's changing state, without the format, name and tuning that `save` adds. */
  saveState(): object {
    this.expectNotInStep('save');
    const { name, memory, behaviour } = this.program;
    const { now, timeScale, cells } = this;
    return definedFields({
      time: saveTime(now),
      timeScale: timeScale === 1 ? undefined : timeScale,
      random: this.randomState,
      sinceClips: cells[CLIPS_CELL] > now ? undefined : saveTime(now - cells[CLIPS_CELL]),
      memory: memory.save(this.memory, name),
      behaviour: behaviour.save(this) ?? null,
    });
  }

  /** Loads the result of `saveState` into a brain that has not started. */
  loadState(saved: unknown): void {
    const { name, memory, behaviour } = this.program;
    const state = inSave.record(saved, `${name} › state`, STATE_FIELDS);
    this.now = loadTime(state.time, `${name} › time`);
    if (state.sinceClips !== undefined) {
      // The next tick sends all the clip events of this interval, so the interval has the same limit as a tick.
      const ago = Math.min(loadTime(state.sinceClips, `${name} › sinceClips`), toFlicks(MAX_STEP_SECONDS));
      this.cells[CLIPS_CELL] = this.now - ago;
    }
    this.setTimeScale(inSave.number(state.timeScale ?? 1, `${name} › timeScale`, TIME_SCALE_LIMITS));
    this.randomState = inSave.number(state.random, `${name} › random`, RANDOM_STATE_LIMITS);
    memory.load(this.memory, state.memory, name);
    behaviour.load(this, state.behaviour === null ? undefined : inSave.record(state.behaviour, `${name} › behaviour`));
  }

  /**
   * Like `loadState`, for an actor's brain. The save is null if the actor's kind had no brain when it was saved. No
   * hook runs.
   */
  loadHosted(saved: unknown): void {
    if (saved === null) this.program.behaviour.load(this, undefined, true);
    else this.loadState(saved);
  }

  private refuseSeconds(seconds: unknown): never {
    return inArgument.wrong(
      seconds,
      `${this.program.name} › tick`,
      `a number of seconds from 0 to ${MAX_STEP_SECONDS}`,
    );
  }
}
