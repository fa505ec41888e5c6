import { inSave, toFlicks } from '../core/index.js';
import type { CompileContext } from './behaviour.js';
import { NONE } from './cells.js';
import type { Runtime, Scope } from './runtime.js';
import { type CompiledValue, compileValue } from './value.js';

const DEFAULT_SECONDS = 0.1;

/**
 * Times the rethinks at which a goal or utility selector chooses again. Each brain has a random offset, so that a crowd
 * does not rethink on the same tick.
 */
export class RethinkTimer {
  readonly seconds: CompiledValue;
  /** Holds the offset as a fraction of the interval. A brain's selectors share the cell, so they rethink in order. */
  private readonly phaseCell: number;

  constructor(
    seconds: unknown,
    private readonly place: string,
    { tunables, layout }: CompileContext,
  ) {
    this.seconds = compileValue(seconds ?? DEFAULT_SECONDS, `${place} › rethink`, tunables);
    this.phaseCell = layout.sharedCell('rethink phase', NONE);
  }

  start({ cells, random }: Runtime): void {
    if (cells[this.phaseCell] === NONE) cells[this.phaseCell] = random.next();
  }

  /** If a rethink falls in this tick, returns the length of time that it covers, in flicks. Otherwise returns 0. */
  dueInterval(runtime: Runtime, scope: Scope): number {
    const { cells, now, tickFlicks } = runtime;
    const interval = Math.max(toFlicks(this.seconds.read(runtime, scope)), 1);
    const offset = Math.floor(cells[this.phaseCell] * interval);
    const isDue = Math.floor((now + offset) / interval) > Math.floor((now - tickFlicks + offset) / interval);
    return isDue ? Math.max(interval, tickFlicks) : 0;
  }

  save(cells: readonly number[]): number | undefined {
    return cells[this.phaseCell] === NONE ? undefined : cells[this.phaseCell];
  }

  load(cells: number[], phase: unknown, isRunning: boolean): void {
    if (phase !== undefined) cells[this.phaseCell] = inSave.number(phase, `${this.place} › phase`, { min: 0, max: 1 });
    if (isRunning) cells[this.phaseCell] = Math.max(cells[this.phaseCell], 0);
  }
}
