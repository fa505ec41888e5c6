// While a game starts or steps, it gets seeded random numbers, a simulated clock and simulated timers.
import { RandomStream, streamFor } from '../../core/index.js';

interface SimulatedTimer {
  readonly handle: unknown;
  /** The game time at which it fires, in milliseconds. */
  readonly due: number;
  /** The milliseconds between firings, if it repeats. */
  readonly every: number | undefined;
  readonly callback: () => void;
}

/** All that an environment needs to go back in time. */
export interface EnvironmentState {
  readonly random: number;
  readonly ticks: number;
  readonly timers: readonly SimulatedTimer[];
  readonly timersMade: number;
}

type SetTimer = (callback: (...values: unknown[]) => void, delay?: number, ...values: unknown[]) => unknown;

interface Globals {
  readonly random: () => number;
  readonly Date: DateConstructor;
  readonly dateNow: () => number;
  readonly performanceNow: () => number;
  readonly setTimeout: SetTimer;
  readonly setInterval: SetTimer;
  readonly clearTimeout: (handle: unknown) => void;
  readonly clearInterval: (handle: unknown) => void;
}

const host = globalThis as unknown as Omit<Globals, 'Date'> & {
  Date: DateConstructor;
  Math: { random(): number };
  performance: { now(): number };
};
const RealDate = host.Date;
/** The start of 2025. Each seed's clock begins at another time after it, for games that take their seed from the clock. */
const EPOCH = 1_735_689_600_000;

function readGlobals(): Globals {
  const { Date: date, setTimeout, setInterval, clearTimeout, clearInterval } = host;
  const [random, dateNow, performanceNow] = [host.Math.random, RealDate.now, host.performance.now];
  return { random, Date: date, dateNow, performanceNow, setTimeout, setInterval, clearTimeout, clearInterval };
}

function writeGlobals(globals: Globals): void {
  const writable = host as { -readonly [Key in keyof typeof host]: (typeof host)[Key] };
  writable.Math.random = globals.random;
  writable.Date = globals.Date;
  RealDate.now = globals.dateNow;
  writable.performance.now = globals.performanceNow;
  writable.setTimeout = globals.setTimeout;
  writable.setInterval = globals.setInterval;
  writable.clearTimeout = globals.clearTimeout;
  writable.clearInterval = globals.clearInterval;
}

/** The environment whose game is running now, and the globals that were replaced for it. */
let current: Environment | undefined;
let real = readGlobals();

function dateNow(): number {
  return current ? current.epoch + Math.floor(current.milliseconds) : real.dateNow();
}

function clearTimer(handle: unknown): void {
  current?.cancel(handle);
  real.clearTimeout.call(host, handle);
}

function scheduler(name: 'setTimeout' | 'setInterval'): SetTimer {
  return (callback, delay, ...values) => {
    const setRealTimer: SetTimer = (work) => real[name].call(host, work, delay, ...values);
    if (!current || typeof callback !== 'function') return setRealTimer(callback);
    const milliseconds = Math.max(Number(delay) || 0, 1);
    return current.schedule(() => callback(...values), milliseconds, name === 'setInterval', setRealTimer);
  };
}

/**
 * The simulated globals. A game may keep a reference to any of them, so each checks which game is running on every
 * call.
 */
const SIMULATED: Globals = {
  random: () => (current ? current.draw() : real.random()),
  Date: new Proxy(RealDate, {
    construct: (target, given, as) => Reflect.construct(target, given.length > 0 ? given : [dateNow()], as),
    apply: (target) => new target(dateNow()).toString(),
  }),
  dateNow,
  performanceNow: () => (current ? current.milliseconds : real.performanceNow.call(host.performance)),
  setTimeout: scheduler('setTimeout'),
  setInterval: scheduler('setInterval'),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
};

function switchTo(next: Environment | undefined): Environment | undefined {
  const previous = current;
  if (next && !previous) real = readGlobals();
  if (!next !== !previous) writeGlobals(next ? SIMULATED : real);
  current = next;
  return previous;
}

/** Sets a timer in real time, whichever game is running. Returns a function that cancels it. */
export function afterRealTime(milliseconds: number, work: () => void): () => void {
  const { setTimeout: set, clearTimeout: clear } = current ? real : readGlobals();
  const handle = set(work, milliseconds);
  return () => clear(handle);
}

/**
 * For an engine's stepper that has to step its game during `start`, as through a loading screen. The simulated clock
 * moves on by a tick, and the timers that `work` sets are simulated.
 */
export function stepDuringStart<Result>(work: () => Result): Result {
  return (current as Environment).step(work);
}

/** For an engine's stepper: the environment of the game that is starting or stepping now, if one is. */
export function runningEnvironment(): Environment | undefined {
  return current;
}

/** The random numbers, the clock and the timers of one running copy of a game. */
export class Environment {
  readonly epoch: number;
  /** Whether the game has called `Math.random` since its start. */
  hasDrawnInPlay = false;
  /** Whether an async start left a timer running in real time. */
  hasRealTimers = false;
  private readonly random: RandomStream;
  private ticks = 0;
  /** The simulated timers, in firing order. The list is never changed in place, so that snapshots can share it. */
  private timers: readonly SimulatedTimer[] = [];
  private timersMade = 0;
  /**
   * The timers that were set during `start` and have not fired yet. They are real timers, because `start` may be
   * waiting for one.
   */
  private pending: Map<unknown, SimulatedTimer> | undefined;

  constructor(
    seed: number,
    private readonly ticksPerSecond: number,
  ) {
    this.random = new RandomStream(streamFor(seed, 'Math.random'));
    this.epoch = EPOCH + (streamFor(seed, 'Date') >>> 0);
  }

  get milliseconds(): number {
    return (this.ticks * 1000) / this.ticksPerSecond;
  }

  /** Whether the game is starting, and is not in one of the steps that an engine's stepper takes meanwhile. */
  get isInStart(): boolean {
    return this.pending !== undefined;
  }

  draw(): number {
    this.hasDrawnInPlay ||= this.ticks > 0;
    return this.random.next();
  }

  reseed(seed: number): void {
    this.random.state = streamFor(seed, 'Math.random');
  }

  save(): EnvironmentState {
    const { random, ticks, timers, timersMade } = this;
    return { random: random.state, ticks, timers, timersMade };
  }

  restore({ random, ticks, timers, timersMade }: EnvironmentState): void {
    this.random.state = random;
    this.ticks = ticks;
    this.timers = timers;
    this.timersMade = timersMade;
  }

  /** Runs the game's code with the simulated globals in place. */
  run<Result>(work: () => Result): Result {
    const { pending } = this;
    const previous = switchTo(this);
    this.pending = undefined;
    try {
      return work();
    } finally {
      this.pending = pending;
      switchTo(previous);
    }
  }

  /**
   * Runs code that only reads the game. The random stream is put back afterwards, so that reading does not change the
   * fight.
   */
  read<Result>(work: () => Result): Result {
    const { state } = this.random;
    try {
      return this.run(work);
    } finally {
      this.random.state = state;
    }
  }

  /** Moves the clock on by a tick, fires the timers that are due, and then runs the game's step. */
  step<Result>(work: () => Result): Result {
    this.ticks++;
    return this.run(() => {
      // The margin allows for rounding in a time such as 30 × 1000 / 60.
      while (this.timers.length > 0 && this.timers[0].due <= this.milliseconds + 1e-6) {
        const [timer, ...rest] = this.timers;
        this.timers = rest;
        if (timer.every !== undefined) this.add({ ...timer, due: timer.due + timer.every });
        timer.callback();
      }
      return work();
    });
  }

  /**
   * Runs the game's `start`. If that is async, the simulated globals stay in place until it ends, so only one game may
   * be starting at a time. The timers that it sets before its first `await` go on in game time.
   */
  start<Result>(work: () => Result | Promise<Result>): Result | Promise<Result> {
    const pending = new Map<unknown, SimulatedTimer>();
    const previous = switchTo(this);
    let early: unknown[] | undefined;
    const end = (): void => {
      for (const [handle, timer] of pending) {
        const isEarly = early?.includes(handle) ?? true;
        this.hasRealTimers ||= !isEarly;
        if (!isEarly) continue;
        real.clearTimeout.call(host, handle);
        this.add(timer);
      }
      this.pending = undefined;
      switchTo(previous);
    };
    this.pending = pending;
    try {
      const result = work();
      if (!(result instanceof Promise)) return result;
      early = [...pending.keys()];
      return result.finally(end);
    } finally {
      if (!early) end();
    }
  }

  schedule(callback: () => void, delay: number, repeats: boolean, setRealTimer: SetTimer): unknown {
    const { pending } = this;
    // A simulated timer gets a negative handle, which cannot clash with that of a real timer.
    const handle: unknown = pending
      ? setRealTimer(() => {
          if (!repeats) pending.delete(handle);
          callback();
        })
      : -++this.timersMade;
    const timer = { handle, due: this.milliseconds + delay, every: repeats ? delay : undefined, callback };
    if (pending) pending.set(handle, timer);
    else this.add(timer);
    return handle;
  }

  cancel(handle: unknown): void {
    this.pending?.delete(handle);
    this.timers = this.timers.filter((timer) => timer.handle !== handle);
  }

  private add(timer: SimulatedTimer): void {
    this.timers = this.timers.toSpliced(this.timers.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
  }
}
