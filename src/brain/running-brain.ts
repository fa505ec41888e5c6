import {
  inArgument,
  inSave,
  LONGEST_STEP,
  loadTime,
  type OwnSnapshot,
  ownSnapshot,
  present,
  RANDOM_STATES,
  refuse,
  type Snapshot,
  saveTime,
  Tape,
  TIME_SCALES,
  toFlicks,
  unknownName,
} from '../core/index.js';
import type { Brain, BrainSave, ClipPosition, ClipTimings } from './brain.js';
import type { Description } from './description.js';
import { BrainRuntime } from './runtime.js';
import { CLIPS_CELL, CLOCK_CELL } from './site.js';
import type { TraceListener } from './trace.js';

export const BRAIN_FORMAT = 'foekit-brain';
export const BRAIN_VERSION = 1;
const STATE_FIELDS = ['time', 'timeScale', 'random', 'sinceClips', 'memory', 'behaviour'];

/** A brain as its host sees it: to be ticked, asked, traced and stored. */
export class RunningBrain extends BrainRuntime implements Brain {
  get states(): string[] {
    return this.program.behaviour.states(this);
  }

  get clips(): ClipPosition[] {
    return this.program.behaviour.clips(this);
  }

  get telegraph(): string | undefined {
    return this.program.behaviour.telegraph(this);
  }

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
    if (!behaviour.names.includes(state)) refuse('argument', name, unknownName('state', state, behaviour.names));
    return this.states.includes(state);
  }

  start(): void {
    this.beginStep('start');
    this.program.behaviour.start(this);
    this.endStep();
  }

  tick(seconds: number, clips?: ClipTimings): void {
    if (!(typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_STEP)) this.refuseSeconds(seconds);
    this.advance(toFlicks(seconds), clips);
    if (clips) this.sendClipEvents(clips);
  }

  advance(flicks: number, clips?: ClipTimings): void {
    const step = this.extras === undefined ? flicks : Math.round(flicks * this.extras.scale);
    if (clips) this.sendClipEvents(clips, step);
    this.beginStep('tick');
    this.step = step;
    this.cells[CLOCK_CELL] += step;
    this.program.behaviour.tick(this);
    this.endStep();
  }

  sendClipEvents(clips: ClipTimings, comingStep = 0): void {
    this.expectRest('tick');
    this.program.behaviour.sendClipEvents(this, clips, { tickEnd: this.now + comingStep, deadline: Infinity });
    this.cells[CLIPS_CELL] = this.now;
  }

  force(path: readonly string[]): void {
    this.act('force', () => this.program.behaviour.force(this, path));
  }

  /** Does a tool's work on the behaviour as one step, so that hooks, events and errors go as in any other. */
  act(name: string, work: () => void): void {
    this.beginStep(name);
    work();
    this.endStep();
  }

  tune(changes: unknown): void {
    this.program = this.program.tuned(changes);
  }

  stop(): void {
    this.needExtras().stopping = true;
    if (this.scope) return;
    this.beginStep('stop');
    this.endStep();
  }

  trace(listener: TraceListener): () => void {
    const extras = this.needExtras();
    const listen = (listeners: readonly TraceListener[]): void => {
      extras.listeners = listeners;
      extras.listener =
        listeners.length === 0
          ? undefined
          : (entry) => {
              for (const each of listeners)
                this.call(() => each(entry), this.program.behaviour.scope, 'a trace listener');
            };
    };
    listen([...extras.listeners, inArgument.function(listener, `${this.program.name} › trace`)]);
    return () => listen(extras.listeners.filter((each) => each !== listener));
  }

  describe(): Description {
    return this.program.describe();
  }

  snapshot(over?: Snapshot): Snapshot {
    this.expectRest('snapshot');
    const tape = Tape.record(this.program.behaviour, this.program.name, over);
    this.write(tape);
    return tape;
  }

  rewind(snapshot: Snapshot): void {
    this.expectRest('rewind');
    this.read(Tape.play(this.program.behaviour, this.program.name, snapshot));
  }

  [ownSnapshot](): OwnSnapshot {
    const snapshot = this.snapshot();
    return { restore: () => this.rewind(snapshot), reaches: [this.body], key: () => this.saveState() };
  }

  write(tape: Tape): void {
    const { cells, program } = this;
    tape.put(program);
    tape.putNumber(this.timeScale);
    tape.putNumber(this.randomState);
    tape.putNumbers(cells);
    program.memory.write(this.memory, tape);
  }

  read(tape: Tape): void {
    this.program = tape.take();
    this.scaleTime(tape.takeNumber());
    this.randomState = tape.takeNumber() | 0;
    tape.takeNumbers(this.cells);
    this.program.memory.read(this.memory, tape);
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

  saveState(): object {
    this.expectRest('save');
    const { name, memory, behaviour } = this.program;
    const { now, timeScale, cells } = this;
    return present({
      time: saveTime(now),
      timeScale: timeScale === 1 ? undefined : timeScale,
      random: this.randomState,
      sinceClips: cells[CLIPS_CELL] > now ? undefined : saveTime(now - cells[CLIPS_CELL]),
      memory: memory.save(this.memory, name),
      behaviour: behaviour.save(this) ?? null,
    });
  }

  /** Only for a brain that has not started. */
  loadState(saved: unknown): void {
    const { name, memory, behaviour } = this.program;
    const state = inSave.record(saved, `${name} › state`, STATE_FIELDS);
    this.now = loadTime(state.time, `${name} › time`);
    if (state.sinceClips !== undefined) {
      // Whatever the clips have reached since then is sent in the next tick, so it is bounded as a tick is.
      const ago = Math.min(loadTime(state.sinceClips, `${name} › sinceClips`), toFlicks(LONGEST_STEP));
      this.cells[CLIPS_CELL] = this.now - ago;
    }
    this.scaleTime(inSave.number(state.timeScale ?? 1, `${name} › timeScale`, TIME_SCALES));
    this.randomState = inSave.number(state.random, `${name} › random`, RANDOM_STATES);
    memory.load(this.memory, state.memory, name);
    behaviour.load(this, state.behaviour === null ? undefined : inSave.record(state.behaviour, `${name} › behaviour`));
  }

  /** The same, for a host's actor, which has null if its kind had no brain then. No hook runs. */
  loadHosted(saved: unknown): void {
    if (saved === null) this.program.behaviour.load(this, undefined, true);
    else this.loadState(saved);
  }

  private refuseSeconds(seconds: unknown): never {
    return inArgument.wrong(seconds, `${this.program.name} › tick`, `a number of seconds from 0 to ${LONGEST_STEP}`);
  }
}
