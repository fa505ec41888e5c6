import { type ErrorKind, inDefinition, type Stored } from '../../core/index.js';
import { type Amount, compileAmount, spanOf } from '../amount.js';
import type { Runtime } from '../behaviour.js';
import { NONE } from '../machine/state.js';
import { Rethink } from '../rethink.js';
import type { Site } from '../site.js';
import { Factor } from './factor.js';
import { type Flow, type Node, Status } from './node.js';
import { advance, begin } from './step.js';

type Config = Readonly<Record<string, unknown>>;

interface Option {
  readonly weight: Amount;
  readonly factors: readonly Factor[];
  /** Its latest score. Each choice works them all out again, so a save needs none. */
  readonly cell: number;
}

const USUAL_INERTIA = 0.25;

/** A utility selector: the child that scores highest, of those that can start. */
export class ByScore implements Flow {
  readonly options: readonly Option[];
  private readonly rethink: Rethink;
  private readonly inertia: Amount;

  constructor(options: readonly (readonly [string, Config])[], config: Config, site: Site) {
    const { name: place, tunables, layout } = site;
    const amount = (source: unknown, at: string): Amount =>
      compileAmount(source, { place: at, tunables, drawn: false });
    this.options = options.map(([name, { weight = 1, score = {} }]) => {
      const owner = `${place} › ${name}`;
      const factors = Object.entries(inDefinition.record(score, `${owner} › score`));
      return {
        weight: amount(weight, `${owner} › weight`),
        factors: factors.map(([label, factor]) => new Factor(label, factor, { ...site, name: owner })),
        cell: layout.cell(NONE),
      };
    });
    this.rethink = new Rethink(config.rethink, place, site);
    this.inertia = amount(config.inertia ?? USUAL_INERTIA, `${place} › inertia`);
  }

  begin(runtime: Runtime, node: Node): Status {
    this.rethink.start(runtime);
    this.score(runtime, node);
    return this.choose(runtime, node);
  }

  advance(runtime: Runtime, node: Node, ticks: boolean): Status {
    const child = node.runningChild(runtime.cells) as Node;
    // A tool can start an option by force, without a choice.
    this.rethink.start(runtime);
    if (ticks && this.rethink.dueAfter(runtime, node.state) > 0) {
      this.score(runtime, node);
      if (!child.isCommitted(runtime.cells)) return this.choose(runtime, node);
    }
    return advance(runtime, child, ticks);
  }

  describe(tuning: object, blame: ErrorKind): ReturnType<Required<Flow>['describe']> {
    return {
      rethink: spanOf(this.rethink.seconds, tuning, blame),
      inertia: spanOf(this.inertia, tuning, blame),
      each: this.options.map(({ weight, factors }) => ({
        score: { weight: spanOf(weight, tuning, blame), factors: factors.map((each) => each.describe(tuning, blame)) },
      })),
    };
  }

  save(cells: readonly number[]): Stored {
    return { phase: this.rethink.save(cells) };
  }

  load(cells: number[], { phase }: Stored, isRunning: boolean): void {
    this.rethink.load(cells, phase, isRunning);
  }

  private score(runtime: Runtime, { children, state }: Node): void {
    const { cells } = runtime;
    for (const child of children) {
      const { weight, factors, cell } = this.options[child.index];
      let score = weight.read(runtime, child.state);
      for (const factor of factors) score *= factor.read(runtime, child.state);
      cells[cell] = child.isRunning(cells) ? score * (1 + this.inertia.read(runtime, state)) : score;
    }
  }

  /** Tries the options from the best down. Among equals the running one is kept, and then declared order decides. */
  private choose(runtime: Runtime, node: Node): Status {
    const { cells } = runtime;
    const scoreOf = ({ index }: Node): number => cells[this.options[index].cell];
    const running = node.runningChild(cells);
    const ranked = node.children
      .filter((child) => scoreOf(child) > 0)
      .sort((a, b) => scoreOf(b) - scoreOf(a) || Number(b === running) - Number(a === running));
    for (const child of ranked) {
      const status = child === running ? advance(runtime, child, true) : begin(runtime, child);
      if (status !== Status.refused) return status;
    }
    return Status.failed;
  }
}
