import {
  type FoekitError,
  foekitError,
  hookError,
  inArgument,
  inSave,
  LONGEST_STEP,
  type Memory,
  RANDOM_STATES,
  RandomStream,
  refuse,
  type Snapshot,
  Tape,
  TIME_SCALES,
  toFlicks,
  toSeconds,
  unknownName,
} from '../core/index.js';
import type { Ending, Onlooker, Runtime, Scope } from './behaviour.js';
import type { Brain, BrainSave, ClipPosition, ClipTimings } from './brain.js';
import type { Description } from './description.js';
import { EventQueue } from './event-queue.js';
import type { AnyGuard } from './guard.js';
import type { Program } from './program.js';
import { CLOCK_CELL } from './site.js';
import type { TraceListener } from './trace.js';

export const BRAIN_FORMAT = 'foekit-brain';
export const BRAIN_VERSION = 1;

/** What few brains ever need, kept apart so that the others stay small. */
class Extras {
  readonly queue = new EventQueue();
  listeners: readonly TraceListener[] = [];
  listener: TraceListener | undefined;
  scale = 1;
  completed = false;
  fault: FoekitError | undefined;
  onlooker: Onlooker | undefined;
  stopping = false;
  send: RunningBrain['send'] | undefined;
  finish: (() => void) | undefined;
  fail: (() => void) | undefined;
}

/** A brain. It is also the context that its hooks get, so that a tick allocates nothing. */
export class RunningBrain implements Brain, Runtime {
  readonly memory: Memory;
  readonly cells: number[];
  step = 0;
  /** A bare state, until something is drawn. */
  private stream: RandomStream | number;
  /** Where the user's code is running. It is set throughout a step, and only then. */
  private scope: Scope | undefined = undefined;
  private extras: Extras | undefined = undefined;

  constructor(
    public program: Program,
    readonly body: unknown,
    randomState: number,
  ) {
    this.memory = program.memory.create();
    this.stream = randomState;
    this.cells = program.blank.slice();
  }

  get tuning(): object {
    return this.program.tuning;
  }

  get random(): RandomStream {
    if (typeof this.stream === 'number') this.stream = new RandomStream(this.stream);
    return this.stream;
  }

  get now(): number {
    return this.cells[CLOCK_CELL];
  }

  set now(now: number) {
    this.cells[CLOCK_CELL] = now;
  }

  get completed(): boolean {
    return this.extras?.completed === true;
  }

  set completed(completed: boolean) {
    this.needExtras().completed = completed;
  }

  get listener(): TraceListener | undefined {
    return this.extras?.listener;
  }

  get time(): number {
    return toSeconds(this.now);
  }

  get dt(): number {
    return toSeconds(this.step);
  }

  get elapsed(): number {
    return (this.scope ?? this.program.behaviour.scope).elapsed(this);
  }

  get timeScale(): number {
    return this.extras?.scale ?? 1;
  }

  set timeScale(scale: number) {
    this.scaleTime(inArgument.number(scale, `${this.program.name} › timeScale`, TIME_SCALES));
  }

  get states(): string[] {
    return this.program.behaviour.states(this);
  }

  get clips(): ClipPosition[] {
    return this.program.behaviour.clips(this);
  }

  get attack(): string | undefined {
    return (this.scope ?? this.program.behaviour.scope).attackNow(this);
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

  get onlooker(): Onlooker | undefined {
    return this.extras?.onlooker;
  }

  set onlooker(onlooker: Onlooker | undefined) {
    this.needExtras().onlooker = onlooker;
  }

  // Hooks take `send`, `finish` and `fail` out of their context, so those are bound.
  get send(): (event: string, payload?: unknown) => void {
    const extras = this.needExtras();
    extras.send ??= (event, payload) => this.receive(event, payload);
    return extras.send;
  }

  get finish(): () => void {
    const extras = this.needExtras();
    extras.finish ??= () => this.end('done', 'finish');
    return extras.finish;
  }

  get fail(): () => void {
    const extras = this.needExtras();
    extras.fail ??= () => this.end('failed', 'fail');
    return extras.fail;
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

  receive(event: string, payload?: unknown): void {
    if (typeof event !== 'string') inArgument.wrong(event, `${this.program.name} › send`, "an event's name");
    if (this.scope) {
      this.needExtras().queue.add(event, payload);
      return;
    }
    this.beginStep('send');
    this.program.behaviour.handle(this, event, payload);
    this.endStep();
  }

  sendClipEvents(clips: ClipTimings, comingStep = 0): void {
    this.expectRest('tick');
    this.program.behaviour.sendClipEvents(this, clips, { tickEnd: this.now + comingStep, deadline: Infinity });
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

  call<T>(
    hook: (context: never, payload?: unknown) => T,
    scope: Scope,
    name: string,
    payload?: unknown,
  ): T | undefined {
    this.scope = scope;
    try {
      return hook(this as never, payload);
    } catch (error) {
      this.raise(hookError(scope.place, name, error));
      return undefined;
    }
  }

  ask(guard: AnyGuard, scope: Scope, payload?: unknown): boolean {
    const { test } = guard;
    this.scope = scope;
    try {
      return test(this as never, payload);
    } catch (error) {
      this.raise(guardError(scope, guard, error));
      return false;
    }
  }

  raise(error: FoekitError): void {
    this.needExtras().fault ??= error;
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

  write(tape: Tape): void {
    const { cells, program } = this;
    tape.put(program);
    tape.putNumber(this.timeScale);
    tape.putNumber(this.randomState);
    for (let i = 0; i < cells.length; i++) tape.putNumber(cells[i]);
    program.memory.write(this.memory, tape);
  }

  read(tape: Tape): void {
    const { cells } = this;
    this.program = tape.take();
    this.scaleTime(tape.takeNumber());
    this.randomState = tape.takeNumber() | 0;
    for (let i = 0; i < cells.length; i++) cells[i] = tape.takeNumber();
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
    return {
      time: this.time,
      timeScale: this.timeScale,
      random: this.randomState,
      memory: memory.save(this.memory, name),
      behaviour: behaviour.save(this),
    };
  }

  /** Only for a brain that has not started. */
  loadState(saved: unknown): void {
    const { name, memory, behaviour } = this.program;
    const state = inSave.record(saved, `${name} › state`);
    this.now = toFlicks(inSave.number(state.time, `${name} › time`, { min: 0, max: 1e12 }));
    this.scaleTime(inSave.number(state.timeScale, `${name} › timeScale`, TIME_SCALES));
    this.randomState = inSave.number(state.random, `${name} › random`, RANDOM_STATES);
    memory.load(this.memory, state.memory, name);
    behaviour.load(this, state.behaviour);
  }

  private get randomState(): number {
    return typeof this.stream === 'number' ? this.stream : this.stream.state;
  }

  private set randomState(state: number) {
    if (typeof this.stream === 'number') this.stream = state;
    else this.stream.state = state;
  }

  private scaleTime(scale: number): void {
    if (scale !== this.timeScale) this.needExtras().scale = scale;
  }

  private end(ending: Ending, method: string): void {
    if (!this.scope)
      refuse('argument', this.program.name, `${method}() only works while its hook runs. Later, send an event.`);
    this.scope.finish(this, ending);
  }

  private needExtras(): Extras {
    this.extras ??= new Extras();
    return this.extras;
  }

  private expectRest(method: string): void {
    if (this.scope !== undefined) this.refuseInHook(method);
  }

  // What is seldom needed is kept out of a tick's methods, so that the compiler finds them small enough to inline.
  private refuseInHook(method: string): never {
    refuse('argument', this.program.name, `${method}() cannot be called from the brain's own hooks.`);
  }

  private refuseSeconds(seconds: unknown): never {
    return inArgument.wrong(seconds, `${this.program.name} › tick`, `a number of seconds from 0 to ${LONGEST_STEP}`);
  }

  private beginStep(method: string): void {
    this.expectRest(method);
    this.scope = this.program.behaviour.scope;
  }

  private endStep(): void {
    if (this.extras !== undefined) this.endStepWith(this.extras);
    else this.rest();
  }

  private rest(): void {
    this.scope = undefined;
    this.step = 0;
  }

  private endStepWith(extras: Extras): void {
    this.settle(extras);
    this.rest();
    const { fault } = extras;
    if (!fault) return;
    extras.fault = undefined;
    throw fault;
  }

  private settle(extras: Extras): void {
    const { behaviour, name } = this.program;
    const cycle = extras.queue.drain(this, behaviour);
    if (cycle)
      this.raise(foekitError('hook', name, `it bounces without end: ${cycle}. Put a timer or a guard in that cycle.`));
    if (!extras.stopping) return;
    behaviour.stop(this);
    extras.stopping = false;
    extras.queue.clear(this);
  }
}

function guardError({ place }: Scope, { label }: AnyGuard, error: unknown): FoekitError {
  return hookError(place, `the guard "${label}"`, error);
}
