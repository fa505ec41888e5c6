import {
  checkOverrides,
  currentValue,
  type MemoryShape,
  type Overrides,
  ownSnapshot,
  type Tunables,
  valuesOf,
} from '../core/index.js';
import type { Behaviour } from './behaviour.js';
import type { Description } from './description.js';
import { type Blueprint, type Declared, Layout } from './site.js';

interface Compiled extends Declared {
  readonly blueprint: Blueprint;
  readonly behaviour: Behaviour;
  /** The cells of a brain that has not started. */
  readonly blank: readonly number[];
}

/** A definition with one set of values for its tunables. Brains that are tuned alike share one. */
export class Program implements Compiled {
  readonly name: string;
  readonly tunables: Tunables;
  readonly memory: MemoryShape;
  readonly blueprint: Blueprint;
  readonly behaviour: Behaviour;
  readonly blank: readonly number[];
  readonly tuning: object;

  private constructor(
    compiled: Compiled,
    readonly overrides: Overrides,
  ) {
    this.name = compiled.name;
    this.tunables = compiled.tunables;
    this.memory = compiled.memory;
    this.blueprint = compiled.blueprint;
    this.behaviour = compiled.behaviour;
    this.blank = compiled.blank;
    this.tuning = valuesOf(this.tunables, overrides);
    // Describing works out every duration and weight, so it is also their check.
    this.behaviour.describe(this.tuning, Object.keys(overrides).length > 0 ? 'tuning' : 'definition');
  }

  static compile(declared: Declared, blueprint: Blueprint): Program {
    const layout = new Layout();
    return new Program(
      { ...declared, blueprint, behaviour: blueprint({ ...declared, layout }), blank: layout.blank },
      {},
    );
  }

  tuned(settings: unknown): Program {
    const changes = checkOverrides(this.tunables, settings, this.name);
    return Object.keys(changes).length === 0 ? this : new Program(this, { ...this.overrides, ...changes });
  }

  /** A program never changes, so an automatic snapshot of a game need not look inside it. */
  [ownSnapshot](): undefined {
    return undefined;
  }

  describe(): Description {
    return {
      name: this.name,
      tunables: [...this.tunables.values()].map((tunable) => ({
        ...tunable,
        value: currentValue(tunable, this.overrides),
      })),
      memory: { ...this.memory.initial },
      root: this.behaviour.describe(this.tuning, 'tuning'),
    };
  }
}
