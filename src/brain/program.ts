import {
  checkOverrides,
  currentValue,
  type MemoryShape,
  type Overrides,
  type Tunables,
  valuesOf,
} from '../core/index.js';
import type { Behaviour } from './behaviour.js';
import type { Description } from './description.js';

/** A definition with one set of values for its tunables. Brains that are tuned alike share one. */
export class Program {
  readonly tuning: object;

  constructor(
    readonly name: string,
    readonly tunables: Tunables,
    readonly memory: MemoryShape,
    readonly behaviour: Behaviour,
    readonly overrides: Overrides = {},
  ) {
    this.tuning = valuesOf(tunables, overrides);
    behaviour.check(this.tuning, Object.keys(overrides).length > 0 ? 'tuning' : 'definition');
  }

  tuned(settings: unknown): Program {
    const changes = checkOverrides(this.tunables, settings, this.name);
    if (Object.keys(changes).length === 0) return this;
    return new Program(this.name, this.tunables, this.memory, this.behaviour, { ...this.overrides, ...changes });
  }

  describe(): Description {
    return {
      name: this.name,
      tunables: [...this.tunables.values()].map((tunable) => ({
        ...tunable,
        value: currentValue(tunable, this.overrides),
      })),
      memory: { ...this.memory.initial },
      root: this.behaviour.describe(this.tuning),
    };
  }
}
