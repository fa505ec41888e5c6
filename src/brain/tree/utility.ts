import { Expect, inDefinition, isRecord, type RawConfig, type Stored } from '../../core/index.js';
import type { CompileContext } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { FactorDescription } from '../description.js';
import type { NamedConfigs } from '../pick.js';
import { RethinkTimer } from '../rethink.js';
import type { Runtime, Scope } from '../runtime.js';
import { type CompiledValue, compileValue, type Tuned, tunableName, type ValueDescriber, valueAt } from '../value.js';
import { CURVES, type CurveName, curveInput, curveOutput } from './curves.js';
import { type Composite, type CompositeDescription, NodeStatus, type TreeNode } from './node.js';
import { advanceNode, beginNode } from './step.js';

interface UtilityOption {
  readonly weight: CompiledValue;
  readonly factors: readonly CompiledFactor[];
  readonly interruptRatio: CompiledValue | undefined;
  /** Holds the latest score. Each choice works out all the scores again, so saves leave them out. */
  readonly scoreCell: number;
}

const DEFAULT_INERTIA = 0.25;
const RATIO = { limits: { min: 1, max: 1e6 } } as const;

/** Runs the child that scores highest, of those that can start. */
export class UtilitySelector implements Composite {
  readonly options: readonly UtilityOption[];
  private readonly rethink: RethinkTimer;
  private readonly inertia: CompiledValue;

  constructor(options: NamedConfigs, config: RawConfig, context: CompileContext) {
    const { place, tunables, layout } = context;

    this.options = options.map(([name, { weight = 1, score = {}, interruptRatio: ratio }]) => {
      const owner = `${place} › ${name}`;
      const factors = Object.entries(inDefinition.record(score, `${owner} › score`));
      return {
        weight: compileValue(weight, `${owner} › weight`, tunables),
        factors: factors.map(([label, factor]) => new CompiledFactor(label, factor, { ...context, place: owner })),
        interruptRatio:
          ratio === undefined ? undefined : compileValue(ratio, `${owner} › interruptRatio`, tunables, RATIO),
        scoreCell: layout.addCell(NONE),
      };
    });
    this.rethink = new RethinkTimer(config.rethink, place, context);
    this.inertia = compileValue(config.inertia ?? DEFAULT_INERTIA, `${place} › inertia`, tunables);
  }

  begin(runtime: Runtime, node: TreeNode): NodeStatus {
    this.rethink.start(runtime);
    this.score(runtime, node);
    return this.choose(runtime, node);
  }

  advance(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
    const child = node.runningChild(runtime.cells) as TreeNode;
    // The timer may not have started, because a tool can force an option to run without `begin` being called.
    this.rethink.start(runtime);
    if (isTick && this.rethink.dueInterval(runtime, node.state) > 0) {
      this.score(runtime, node);
      if (!child.isCommitted(runtime.cells)) return this.choose(runtime, node);
    }
    return advanceNode(runtime, child, isTick);
  }

  describe(values: ValueDescriber): CompositeDescription {
    return {
      rethink: values.span(this.rethink.seconds),
      inertia: values.span(this.inertia),
      each: this.options.map(({ weight, factors, interruptRatio }) => ({
        score: { weight: values.span(weight), factors: factors.map((each) => each.describe(values)) },
        interruptRatio: values.optionalSpan(interruptRatio),
      })),
    };
  }

  save(cells: readonly number[]): Stored {
    return { phase: this.rethink.save(cells) };
  }

  load(cells: number[], { phase }: Stored, isRunning: boolean): void {
    this.rethink.load(cells, phase, isRunning);
  }

  private score(runtime: Runtime, { children, state }: TreeNode): void {
    const { cells } = runtime;
    let finishing: TreeNode | undefined;
    for (const child of children) {
      const { weight, factors, scoreCell } = this.options[child.index];
      let score = weight.read(runtime, child.state);
      for (const factor of factors) score *= factor.read(runtime, child.state);
      if (child.isRunning(cells)) {
        if (child.startScoreCell !== undefined) {
          // An option that a tool forced to run has no starting score yet, and nor has one from an older save.
          if (cells[child.startScoreCell] === NONE) cells[child.startScoreCell] = score;
          finishing = child;
        }
        score *= 1 + this.inertia.read(runtime, state);
      }
      cells[scoreCell] = score;
    }
    if (finishing) this.raiseScoreToFinish(runtime, finishing);
  }

  /** Raises a running option's score to its starting score times its `interruptRatio`, if that is higher. */
  private raiseScoreToFinish(runtime: Runtime, running: TreeNode): void {
    const { cells, onInactive } = runtime;
    const { interruptRatio, scoreCell } = this.options[running.index];
    const usual = cells[scoreCell];
    const ratio = (interruptRatio as CompiledValue).read(runtime, running.state);
    const raised = Math.max(usual, cells[running.startScoreCell as number] * ratio);
    cells[scoreCell] = raised;
    if (!onInactive) return;
    for (const rival of (running.parent as TreeNode).children) {
      const score = cells[this.options[rival.index].scoreCell];
      if (rival !== running && score > usual && score <= raised) onInactive(rival.state, 'interruptRatio');
    }
  }

  /** Tries the options from the best down. In a tie the running option wins, and then the order written decides. */
  private choose(runtime: Runtime, node: TreeNode): NodeStatus {
    const { cells } = runtime;
    const scoreOf = ({ index }: TreeNode): number => cells[this.options[index].scoreCell];
    const running = node.runningChild(cells);
    const ranked = node.children
      .filter((child) => scoreOf(child) > 0)
      .sort((a, b) => scoreOf(b) - scoreOf(a) || Number(b === running) - Number(a === running));
    for (const child of ranked) {
      const status = child === running ? advanceNode(runtime, child, true) : beginNode(runtime, child);
      if (status === NodeStatus.refused) continue;
      if (child !== running && child.startScoreCell !== undefined) cells[child.startScoreCell] = scoreOf(child);
      return status;
    }
    return NodeStatus.failed;
  }
}

/** One factor of an option's score: a measurement, put through a response curve. */
class CompiledFactor {
  /** This cell and the next hold the last measurement and its result, which only the inspector reads. */
  readonly inputCell: number;
  readonly outputCell: number;
  private readonly place: string;
  private readonly measure: (context: never) => number;
  private readonly from: CompiledValue;
  private readonly to: CompiledValue;
  private readonly curveFor: (tuning: object) => CurveName | readonly number[];

  constructor(
    private readonly name: string,
    source: unknown,
    { place: owner, tunables, layout }: CompileContext,
  ) {
    const place = `${owner} › score.${name}`;
    const config = inDefinition.record(source, place, ['of', 'from', 'to', 'curve']);
    const of = inDefinition.function(config.of as (context: never) => unknown, `${place}.of`);
    const end = (key: string, fallback: number): CompiledValue =>
      compileValue(config[key] ?? fallback, `${place}.${key}`, tunables, { limits: {} });
    this.place = place;
    // Infinity is allowed, as the distance to a target that does not exist.
    this.measure = (context) => {
      const input = of(context);
      return typeof input === 'number' && !Number.isNaN(input)
        ? input
        : inDefinition.wrong(input, 'its result', 'a number');
    };
    this.from = end('from', 0);
    this.to = end('to', 1);
    const { curve = 'linear' } = config;
    const path = isRecord(curve) && curve.$is === 'tuned' ? (curve as unknown as Tuned<unknown>).path : undefined;
    if (path) tunableName(path, `${place}.curve`, tunables);
    this.curveFor = (tuning) => (path ? valueAt(tuning, path) : curve) as CurveName | readonly number[];
    this.inputCell = layout.addCell(0);
    this.outputCell = layout.addCell(0);
  }

  read(runtime: Runtime, scope: Scope): number {
    const { cells, tuning } = runtime;
    const input = runtime.callHook(this.measure, scope, this.name);
    const from = this.from.read(runtime, scope);
    const to = this.to.read(runtime, scope);
    const output = input === undefined ? 0 : curveOutput(this.curveFor(tuning), curveInput(input, from, to));
    cells[this.inputCell] = input ?? 0;
    cells[this.outputCell] = output;
    return output;
  }

  describe(values: ValueDescriber): FactorDescription {
    const expect = new Expect(values.errorKind);
    const place = `${this.place}.curve`;
    const curve = this.curveFor(values.tuning);
    if (typeof curve === 'string') {
      expect.known(curve, place, 'curve', Object.keys(CURVES));
    } else {
      if (!Array.isArray(curve) || curve.length < 2) expect.wrong(curve, place, 'a name, or at least two heights');
      for (const height of curve) expect.number(height, place, { min: 0, max: 1 });
    }
    return { name: this.name, from: values.span(this.from), to: values.span(this.to), curve };
  }
}
