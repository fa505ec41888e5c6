import { inSave, toFlicks } from '../core/index.js';
import type { Runtime, Scope } from './behaviour.js';
import { NONE } from './cells.js';
import type { CompileContext } from './program.js';
import { type CompiledValue, compileValue } from './value.js';

const DEFAULT_SECONDS = 0.1;

/** When a selector decides again. Each brain has its own offset, so that a crowd does not rethink at once. */
export class RethinkTimer {
  readonly seconds: CompiledValue;
  /** How far into an interval this brain rethinks, from 0 to 1. Its selectors share it, and so rethink in order. */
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

  /** If a rethink falls in this tick, the flicks that it stands for. Otherwise 0. */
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
