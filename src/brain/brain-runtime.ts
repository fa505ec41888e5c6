// Runs one step of a brain: calls the user's hooks, queues their events, and holds back their errors until the end.

import {
  deferredResultError,
  deferredType,
  type FoekitError,
  foekitError,
  hookError,
  inArgument,
  type Memory,
  RandomStream,
  refuse,
  TIME_SCALE_LIMITS,
  toSeconds,
} from '../core/index.js';
import type { Behaviour } from './behaviour.js';
import { CLIPS_CELL, CLOCK_CELL } from './cells.js';
import type { CompiledGuard } from './guard.js';
import type { Program } from './program.js';
import type { Completion, InactiveListener, Runtime, Scope } from './runtime.js';
import type { TraceListener } from './trace.js';

const MAX_EVENTS_PER_STEP = 10_000;

/** The events that hooks have sent, which wait for the end of the step. */
class BrainEventQueue {
  private readonly waiting: { readonly event: string; readonly payload: unknown }[] = [];

  add(event: string, payload: unknown): void {
    this.waiting.push({ event, payload });
  }

  /**
   * Handles the queued events, and then any completions, until neither is left. If they keep causing each other, it
   * gives up and returns a description of the cycle.
   */
  drain(runtime: Runtime, behaviour: Behaviour): string | undefined {
    const { waiting } = this;
    if (waiting.length === 0 && !runtime.hasCompletion) return undefined;
    const history: string[] = [];
    let cycle: string | undefined;
    for (let next = 0, handled = 0; !cycle && (next < waiting.length || runtime.hasCompletion); handled++) {
      const sent = next < waiting.length ? waiting[next++] : undefined;
      if (sent) behaviour.handle(runtime, sent.event, sent.payload);
      else {
        runtime.hasCompletion = false;
        behaviour.complete(runtime);
      }
      if (handled < MAX_EVENTS_PER_STEP) continue;
      const entry = `${behaviour.states(runtime).join('/')} (on ${sent?.event ?? 'done'})`;
      const before = history.indexOf(entry);
      history.push(entry);
      if (before >= 0) cycle = history.slice(before).join(' → ');
    }
    this.clear(runtime);
    return cycle;
  }

  clear(runtime: Runtime): void {
    this.waiting.length = 0;
    runtime.hasCompletion = false;
  }
}

/** The fields that few brains need. They are allocated on first use, so that other brains stay small. */
class BrainExtras {
  readonly queue = new BrainEventQueue();
  listeners: readonly TraceListener[] = [];
  listener: TraceListener | undefined;
  timeScale = 1;
  hasCompletion = false;
  error: FoekitError | undefined;
  onInactive: InactiveListener | undefined;
  isStopping = false;
  send: BrainRuntime['send'] | undefined;
  finish: (() => void) | undefined;
  fail: (() => void) | undefined;
}

/** A brain as its behaviour sees it. The same object is the `Context` that hooks get, so a tick allocates nothing. */
export class BrainRuntime implements Runtime {
  memory: Memory;
  cells: number[];
  tickFlicks = 0;
  /** Only the stream's state is kept until the first random number is drawn. */
  private stream: RandomStream | number;
  /** The owner of the hook that is running. It is defined throughout a step, and undefined between steps. */
  protected scope: Scope | undefined = undefined;
  protected extras: BrainExtras | undefined = undefined;

  constructor(
    public program: Program,
    readonly body: unknown,
    randomState: number,
  ) {
    this.memory = program.memory.create();
    this.stream = randomState;
    this.cells = program.initialCells.slice();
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

  get hasCompletion(): boolean {
    return this.extras?.hasCompletion === true;
  }

  set hasCompletion(hasCompletion: boolean) {
    this.ensureExtras().hasCompletion = hasCompletion;
  }

  get listener(): TraceListener | undefined {
    return this.extras?.listener;
  }

  get time(): number {
    return toSeconds(this.now);
  }

  get dt(): number {
    return toSeconds(this.tickFlicks);
  }

  get elapsed(): number {
    return (this.scope ?? this.program.behaviour.scope).elapsed(this);
  }

  get timeScale(): number {
    return this.extras?.timeScale ?? 1;
  }

  set timeScale(scale: number) {
    this.setTimeScale(inArgument.number(scale, `${this.program.name} › timeScale`, TIME_SCALE_LIMITS));
  }

  get attack(): string | undefined {
    return (this.scope ?? this.program.behaviour.scope).currentAttack(this);
  }

  get onInactive(): InactiveListener | undefined {
    return this.extras?.onInactive;
  }

  set onInactive(onInactive: InactiveListener | undefined) {
    this.ensureExtras().onInactive = onInactive;
  }

  // Hooks destructure `send`, `finish` and `fail` from their context, so these getters return bound functions.
  get send(): (event: string, payload?: unknown) => void {
    const extras = this.ensureExtras();
    extras.send ??= (event, payload) => this.receive(event, payload);
    return extras.send;
  }

  get finish(): () => void {
    const extras = this.ensureExtras();
    extras.finish ??= () => this.completeScope('done', 'finish');
    return extras.finish;
  }

  get fail(): () => void {
    const extras = this.ensureExtras();
    extras.fail ??= () => this.completeScope('failed', 'fail');
    return extras.fail;
  }

  receive(event: string, payload?: unknown): void {
    if (typeof event !== 'string') inArgument.wrong(event, `${this.program.name} › send`, "an event's name");
    if (this.scope) {
      this.ensureExtras().queue.add(event, payload);
      return;
    }
    this.beginStep('send');
    this.program.behaviour.handle(this, event, payload);
    this.endStep();
  }

  callHook<T>(
    hook: (context: never, payload?: unknown) => T,
    scope: Scope,
    name: string,
    payload?: unknown,
  ): T | undefined {
    this.scope = scope;
    try {
      return hook(this as never, payload);
    } catch (error) {
      this.deferError(hookError(scope.place, name, error));
      return undefined;
    }
  }

  checkGuard(guard: CompiledGuard, scope: Scope, payload?: unknown): boolean {
    const { test } = guard;
    this.scope = scope;
    try {
      const answer = test(this as never, payload);
      return typeof answer === 'boolean' ? answer : this.truthOf(answer, guard, scope);
    } catch (error) {
      this.deferError(guardError(scope, guard, error));
      return false;
    }
  }

  peekGuard(guard: CompiledGuard, owner: Scope): boolean {
    const { scope, randomState } = this;
    const holds = this.checkGuard(guard, owner);
    this.scope = scope;
    this.randomState = randomState;
    return holds;
  }

  /** A guard in JavaScript may return any value. A promise or a generator is an error, and counts as false. */
  private truthOf(answer: unknown, { label }: CompiledGuard, { place }: Scope): boolean {
    if (typeof answer !== 'object' || deferredType(answer) === undefined) return Boolean(answer);
    this.deferError(deferredResultError(answer, `${place} › the guard "${label}"`));
    return false;
  }

  /** Runs a tool's work as one step, so that hooks, events and errors are handled as usual. */
  runAsStep(name: string, work: () => void): void {
    this.beginStep(name);
    work();
    this.endStep();
  }

  /**
   * Gives the brain another definition's program, with nothing active and the first values in its memory. Its time, its
   * random stream and its listeners stay. No hook runs.
   */
  switchProgram(program: Program): void {
    const { cells, memory } = this;
    this.program = program;
    this.cells = program.initialCells.slice();
    for (const cell of [CLOCK_CELL, CLIPS_CELL]) this.cells[cell] = cells[cell];
    // The game may hold the memory object, so that object stays unless its keys have changed.
    const fresh = program.memory.create();
    this.memory = String(Object.keys(fresh)) === String(Object.keys(memory)) ? Object.assign(memory, fresh) : fresh;
  }

  deferError(error: FoekitError): void {
    this.ensureExtras().error ??= error;
  }

  protected get randomState(): number {
    return typeof this.stream === 'number' ? this.stream : this.stream.state;
  }

  protected set randomState(state: number) {
    if (typeof this.stream === 'number') this.stream = state;
    else this.stream.state = state;
  }

  protected setTimeScale(scale: number): void {
    if (scale !== this.timeScale) this.ensureExtras().timeScale = scale;
  }

  private completeScope(completion: Completion, method: string): void {
    if (!this.scope)
      refuse('argument', this.program.name, `${method}() only works while its hook runs. Later, send an event.`);
    this.scope.finish(this, completion);
  }

  protected ensureExtras(): BrainExtras {
    this.extras ??= new BrainExtras();
    return this.extras;
  }

  expectNotInStep(method: string): void {
    if (this.scope !== undefined) this.refuseInHook(method);
  }

  // Rare paths such as this have their own methods, which keeps a tick's methods small enough for V8 to inline.
  private refuseInHook(method: string): never {
    refuse('argument', this.program.name, `${method}() cannot be called from the brain's own hooks.`);
  }

  protected beginStep(method: string): void {
    this.expectNotInStep(method);
    this.scope = this.program.behaviour.scope;
  }

  protected endStep(): void {
    if (this.extras !== undefined) this.endStepWith(this.extras);
    else this.clearStep();
  }

  private clearStep(): void {
    this.scope = undefined;
    this.tickFlicks = 0;
  }

  private endStepWith(extras: BrainExtras): void {
    this.runQueued(extras);
    this.clearStep();
    const { error } = extras;
    if (!error) return;
    extras.error = undefined;
    throw error;
  }

  /** Handles queued events and completions, and then a pending `stop()`. */
  private runQueued(extras: BrainExtras): void {
    const { behaviour, name } = this.program;
    const cycle = extras.queue.drain(this, behaviour);
    if (cycle) {
      const problem = `it bounces without end: ${cycle}. Put a timer or a guard in that cycle.`;
      this.deferError(foekitError('hook', name, problem));
    }
    if (!extras.isStopping) return;
    behaviour.stop(this);
    extras.isStopping = false;
    extras.queue.clear(this);
  }
}

function guardError({ place }: Scope, { label }: CompiledGuard, error: unknown): FoekitError {
  return hookError(place, `the guard "${label}"`, error);
}
