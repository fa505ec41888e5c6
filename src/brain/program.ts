import {
  checkOverrides,
  currentValue,
  inDefinition,
  type MemoryShape,
  type Overrides,
  ownSnapshot,
  type Tunables,
  valuesOf,
} from '../core/index.js';
import type { Behaviour, CompileBehaviour, KitDeclaration } from './behaviour.js';
import { CellLayout } from './cells.js';
import type { Description } from './description.js';
import type { BrainRenames } from './renames.js';
import { ValueDescriber } from './value.js';

// The symbol is registered, so that a definition from another copy of the package still works.
export const PROGRAM = Symbol.for('foekit.program');

interface CompiledDefinition extends KitDeclaration {
  readonly compileBehaviour: CompileBehaviour;
  readonly behaviour: Behaviour;
  /** The cells of a brain that has not started. */
  readonly initialCells: readonly number[];
}

/** A compiled definition with one set of values for its tunables. Brains with the same tuning share one program. */
export class Program implements CompiledDefinition {
  readonly name: string;
  readonly tunables: Tunables;
  readonly memory: MemoryShape;
  readonly renamed: BrainRenames;
  readonly compileBehaviour: CompileBehaviour;
  readonly behaviour: Behaviour;
  readonly initialCells: readonly number[];
  readonly tuning: object;

  private constructor(
    compiled: CompiledDefinition,
    readonly overrides: Overrides,
  ) {
    this.name = compiled.name;
    this.tunables = compiled.tunables;
    this.memory = compiled.memory;
    this.renamed = compiled.renamed;
    this.compileBehaviour = compiled.compileBehaviour;
    this.behaviour = compiled.behaviour;
    this.initialCells = compiled.initialCells;
    this.tuning = valuesOf(this.tunables, overrides);
    // Describing works out every duration and weight, so it also checks them.
    const errorKind = Object.keys(overrides).length > 0 ? 'tuning' : 'definition';
    this.behaviour.describe(new ValueDescriber(this.tuning, errorKind));
  }

  static compile(declared: KitDeclaration, compileBehaviour: CompileBehaviour): Program {
    const layout = new CellLayout();
    const behaviour = compileBehaviour({ ...declared, place: declared.name, layout });
    return new Program({ ...declared, compileBehaviour, behaviour, initialCells: layout.initialCells }, {});
  }

  /** A program with these further overrides, which shares this program's compiled behaviour. */
  tuned(settings: unknown): Program {
    const changes = checkOverrides(this.tunables, settings, this.name);
    return Object.keys(changes).length === 0 ? this : new Program(this, { ...this.overrides, ...changes });
  }

  /** The program of the same definition with no overrides. */
  untuned(): Program {
    return Object.keys(this.overrides).length === 0 ? this : new Program(this, {});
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
      root: this.behaviour.describe(new ValueDescriber(this.tuning, 'tuning')),
    };
  }
}

/** The program inside a definition. Throws if the value is not a definition. */
export function programOf(definition: unknown, place: string): Program {
  const program = (definition as { [PROGRAM]?: Program } | undefined)?.[PROGRAM];
  return (
    program ?? inDefinition.wrong(definition, place, 'a brain made by machine(), goalSelector(), tree() or utility()')
  );
}
