import { type ErrorKind, Expect, inDefinition, isRecord, refuse, unknownName } from '../../core/index.js';
import { type Amount, compileAmount, spanOf } from '../amount.js';
import type { Runtime, Scope } from '../behaviour.js';
import type { FactorDescription } from '../description.js';
import { type Tuned, valueAt } from '../figures.js';
import type { Site } from '../site.js';
import { CURVES, type CurveName, curveInput, curveOutput } from './curves.js';

/** One reason for or against an option: a measure, put through a response curve. */
export class Factor {
  /** These two hold its last reading, for the inspector alone. */
  readonly inputCell: number;
  readonly outputCell: number;
  private readonly place: string;
  private readonly measure: (context: never) => number;
  private readonly from: Amount;
  private readonly to: Amount;
  private readonly curveFor: (tuning: object) => CurveName | readonly number[];

  constructor(
    private readonly name: string,
    source: unknown,
    { name: owner, tunables, layout }: Site,
  ) {
    const place = `${owner} › score.${name}`;
    const config = inDefinition.record(source, place, ['of', 'from', 'to', 'curve']);
    const of = inDefinition.function(config.of as (context: never) => unknown, `${place}.of`);
    const end = (key: string, fallback: number): Amount =>
      compileAmount(config[key] ?? fallback, { place: `${place}.${key}`, tunables, drawn: false, limits: {} });
    this.place = place;
    // Infinity is a fair answer to "how far?" when there is nobody.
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
    if (path && !tunables.has(path.join('.')))
      refuse('definition', `${place}.curve`, unknownName('tunable', path.join('.'), tunables.keys()));
    this.curveFor = (tuning) => (path ? valueAt(tuning, path) : curve) as CurveName | readonly number[];
    this.inputCell = layout.cell(0);
    this.outputCell = layout.cell(0);
  }

  read(runtime: Runtime, scope: Scope): number {
    const { cells, tuning } = runtime;
    const input = runtime.call(this.measure, scope, this.name);
    const from = this.from.read(runtime, scope);
    const to = this.to.read(runtime, scope);
    const output = input === undefined ? 0 : curveOutput(this.curveFor(tuning), curveInput(input, from, to));
    cells[this.inputCell] = input ?? 0;
    cells[this.outputCell] = output;
    return output;
  }

  describe(tuning: object, blame: ErrorKind): FactorDescription {
    const expect = new Expect(blame);
    const place = `${this.place}.curve`;
    const curve = this.curveFor(tuning);
    if (typeof curve === 'string') {
      if (!Object.hasOwn(CURVES, curve)) refuse(blame, place, unknownName('curve', curve, Object.keys(CURVES)));
    } else {
      if (!Array.isArray(curve) || curve.length < 2) expect.wrong(curve, place, 'a name, or at least two heights');
      for (const height of curve) expect.number(height, place, { min: 0, max: 1 });
    }
    return { name: this.name, from: spanOf(this.from, tuning, blame), to: spanOf(this.to, tuning, blame), curve };
  }
}
