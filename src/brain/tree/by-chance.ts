import type { ErrorKind, Stored } from '../../core/index.js';
import { type Amount, compileAmount } from '../amount.js';
import type { Runtime } from '../behaviour.js';
import { compileRules, describeChances, drawIndex, isConditional, type PickRules, total } from '../pick.js';
import type { Site } from '../site.js';
import { type Flow, type Node, Status } from './node.js';
import { advance, begin } from './step.js';

type Config = Readonly<Record<string, unknown>>;

/** A pick: one child, drawn by weight from those that can start. */
export class ByChance implements Flow {
  readonly lastingCells: readonly number[];
  private readonly place: string;
  private readonly names: readonly string[];
  private readonly weights: readonly Amount[];
  private readonly rules: PickRules | undefined;

  constructor(choices: readonly (readonly [string, Config])[], { name: place, tunables, layout }: Site) {
    this.place = place;
    this.names = choices.map(([name]) => name);
    this.weights = choices.map(([name, { weight = 1 }]) =>
      compileAmount(weight, { place: `${place} › the weight of ${name}`, tunables, drawn: false }),
    );
    this.rules = compileRules(choices, place, tunables, (initial) => layout.cell(initial));
    this.lastingCells = this.rules?.cells ?? [];
  }

  begin(runtime: Runtime, { children, state }: Node): Status {
    const open = this.weights.map((weight) => weight.read(runtime, state));
    while (total(open) > 0) {
      const drawn = drawIndex(this.rules?.applyTo(open, runtime, state) ?? open, runtime.random);
      const status = begin(runtime, children[drawn]);
      if (status !== Status.refused) {
        this.rules?.note(runtime.cells, drawn);
        return status;
      }
      open[drawn] = 0;
    }
    return Status.failed;
  }

  advance(runtime: Runtime, node: Node, ticks: boolean): Status {
    return advance(runtime, node.runningChild(runtime.cells) as Node, ticks);
  }

  describe(tuning: object, blame: ErrorKind): ReturnType<Required<Flow>['describe']> {
    const { place, names, weights, rules } = this;
    const chances = describeChances({ place, names, weights, rules }, tuning, blame);
    return {
      conditional: isConditional({ weights, rules }, tuning, blame),
      each: chances.map((chance) => ({ chance })),
    };
  }

  save(cells: readonly number[]): Stored {
    return { draws: this.rules?.hasDrawn(cells) ? this.rules.save(cells) : undefined };
  }

  load(cells: number[], { draws }: Stored): void {
    if (draws !== undefined) this.rules?.load(cells, draws);
  }
}
