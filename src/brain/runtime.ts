import {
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
import type { Ending, InactiveListener, Runtime, Scope } from './behaviour.js';
import { EventQueue } from './event-queue.js';
import type { AnyGuard } from './guard.js';
import type { Program } from './program.js';
import { CLOCK_CELL } from './site.js';
import type { TraceListener } from './trace.js';

/** What few brains ever need, kept apart so that the others stay small. */
class Extras {
  readonly queue = new EventQueue();
  listeners: readonly TraceListener[] = [];
  listener: TraceListener | undefined;
  scale = 1;
  completed = false;
  fault: FoekitError | undefined;
  onInactive: InactiveListener | undefined;
  stopping = false;
  send: BrainRuntime['send'] | undefined;
  finish: (() => void) | undefined;
  fail: (() => void) | undefined;
}

/** A brain as its behaviour sees it. It is also the context that its hooks get, so that a tick allocates nothing. */
export class BrainRuntime implements Runtime {
  readonly memory: Memory;
  readonly cells: number[];
  step = 0;
  /** A bare state, until something is drawn. */
  private stream: RandomStream | number;
  /** Where the user's code is running. It is set throughout a step, and only then. */
  protected scope: Scope | undefined = undefined;
  protected extras: Extras | undefined = undefined;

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
    this.scaleTime(inArgument.number(scale, `${this.program.name} › timeScale`, TIME_SCALE_LIMITS));
  }

  get attack(): string | undefined {
    return (this.scope ?? this.program.behaviour.scope).attackNow(this);
  }

  get onInactive(): InactiveListener | undefined {
    return this.extras?.onInactive;
  }

  set onInactive(onInactive: InactiveListener | undefined) {
    this.needExtras().onInactive = onInactive;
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

  protected get randomState(): number {
    return typeof this.stream === 'number' ? this.stream : this.stream.state;
  }

  protected set randomState(state: number) {
    if (typeof this.stream === 'number') this.stream = state;
    else this.stream.state = state;
  }

  protected scaleTime(scale: number): void {
    if (scale !== this.timeScale) this.needExtras().scale = scale;
  }

  private end(ending: Ending, method: string): void {
    if (!this.scope)
      refuse('argument', this.program.name, `${method}() only works while its hook runs. Later, send an event.`);
    this.scope.finish(this, ending);
  }

  protected needExtras(): Extras {
    this.extras ??= new Extras();
    return this.extras;
  }

  protected expectRest(method: string): void {
    if (this.scope !== undefined) this.refuseInHook(method);
  }

  // What is seldom needed is kept out of a tick's methods, so that the compiler finds them small enough to inline.
  private refuseInHook(method: string): never {
    refuse('argument', this.program.name, `${method}() cannot be called from the brain's own hooks.`);
  }

  protected beginStep(method: string): void {
    this.expectRest(method);
    this.scope = this.program.behaviour.scope;
  }

  protected endStep(): void {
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
