// Drawing by weight, for a machine's routes and a tree's nodes alike.
import { type ErrorKind, getOwn, inSave, type Random, refuse, type Stored, type Tunables } from '../core/index.js';
import { type Amount, compileAmount, optionalSpans } from './amount.js';
import type { Runtime, Scope } from './behaviour.js';
import type { Chance } from './description.js';

export const RULE_KEYS = ['maxInARow', 'maxMisses'];
/** The limits of a figure that counts something. */
export const TIMES = { min: 1, max: 1e6, integer: true } as const;
/** A streak stops counting here, so that whatever opens can be saved again. */
const STREAKS = { min: -1e15, max: 1e15, integer: true } as const;

interface Choice {
  readonly name: string;
  readonly maxInARow: Amount | undefined;
  readonly maxMisses: Amount | undefined;
  /** How many draws have passed it over since the last that did not, or minus how many running it has won. */
  readonly cell: number;
}

/** What a pick remembers of its draws, and what that forbids. */
export class PickRules {
  readonly cells: readonly number[];

  constructor(
    readonly choices: readonly Choice[],
    private readonly place: string,
  ) {
    this.cells = choices.map(({ cell }) => cell);
  }

  /** The weights that the rules leave. They never bring in a choice of weight 0, nor rule out the only one. */
  applyTo(weights: readonly number[], runtime: Runtime, scope: Scope): readonly number[] {
    const { cells } = runtime;
    const overdue = this.choices.map(({ maxMisses, cell }, i) =>
      maxMisses && weights[i] > 0 ? cells[cell] - maxMisses.read(runtime, scope) : -1,
    );
    const longest = Math.max(...overdue);
    if (longest >= 0) return weights.map((weight, i) => (overdue[i] === longest ? weight : 0));
    const allowed = this.choices.map(({ maxInARow, cell }, i) =>
      maxInARow && -cells[cell] >= maxInARow.read(runtime, scope) ? 0 : weights[i],
    );
    return total(allowed) > 0 ? allowed : weights;
  }

  note(cells: number[], drawn: number): void {
    for (const [i, cell] of this.cells.entries()) {
      const streak = i === drawn ? Math.min(cells[cell], 0) - 1 : Math.max(cells[cell], 0) + 1;
      if (Math.abs(streak) <= STREAKS.max) cells[cell] = streak;
    }
  }

  hasDrawn(cells: readonly number[]): boolean {
    return this.cells.some((cell) => cells[cell] !== 0);
  }

  save(cells: readonly number[]): object {
    return Object.fromEntries(this.choices.map(({ name, cell }) => [name, cells[cell]]));
  }

  load(cells: number[], saved: unknown): void {
    const streaks = inSave.record(saved, `${this.place} › pick`);
    for (const { name, cell } of this.choices)
      cells[cell] = inSave.number(getOwn(streaks, name) ?? 0, `${this.place} › pick.${name}`, STREAKS);
  }
}

/** A state's picks have no names, so they are stored in the order of their choices' names, and found again by those. */
export function savePicks(picks: readonly PickRules[], cells: readonly number[]): object[] | undefined {
  return picks.some((pick) => pick.hasDrawn(cells)) ? inNameOrder(picks).map((pick) => pick.save(cells)) : undefined;
}

/** Stored draws, by the names that their choices have now. */
export function readDraws(data: unknown, place: string, nameNow: (name: string) => string | undefined): Stored {
  const draws = Object.entries(inSave.record(data, place));
  return Object.fromEntries(draws.map(([name, count]) => [nameNow(name) ?? name, count]));
}

/** Picks may have come, gone or changed their choices, so those that are most alike are paired first. */
export function loadPicks(picks: readonly PickRules[], cells: number[], stored: readonly Stored[]): void {
  const pairs = inNameOrder(picks).flatMap((pick) =>
    stored.flatMap((draws) => {
      const shared = pick.choices.filter(({ name }) => Object.hasOwn(draws, name)).length;
      return shared === 0 ? [] : { pick, draws, likeness: shared / (pick.choices.length + Object.keys(draws).length) };
    }),
  );
  const paired = new Set<object>();
  for (const { pick, draws } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (paired.has(pick) || paired.has(draws)) continue;
    paired.add(pick).add(draws);
    pick.load(cells, draws);
  }
}

function inNameOrder(picks: readonly PickRules[]): PickRules[] {
  const keyOf = ({ choices }: PickRules): string =>
    choices
      .map(({ name }) => name)
      .sort()
      .join();
  return picks.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

/** Nothing, if no choice has a rule. */
export function compileRules(
  choices: readonly (readonly [name: string, rules: Readonly<Record<string, unknown>>])[],
  place: string,
  tunables: Tunables,
  newCell: (initial: number) => number,
): PickRules | undefined {
  if (choices.every(([, rules]) => RULE_KEYS.every((key) => rules[key] === undefined))) return undefined;
  const compiled = choices.map(([name, rules]): Choice => {
    const [maxInARow, maxMisses] = RULE_KEYS.map((key) =>
      rules[key] === undefined
        ? undefined
        : compileAmount(rules[key], { place: `${place} › ${key} of ${name}`, tunables, drawn: false, limits: TIMES }),
    );
    return { name, maxInARow, maxMisses, cell: newCell(0) };
  });
  return new PickRules(compiled, place);
}

export function total(weights: readonly number[]): number {
  return weights.reduce((sum, weight) => sum + weight, 0);
}

/** Some weight must be above 0. */
export function drawIndex(weights: readonly number[], random: Random): number {
  let left = random.next() * total(weights);
  let chosen = 0;
  for (let i = 0; i < weights.length && left >= 0; i++) {
    if (weights[i] > 0) chosen = i;
    left -= weights[i];
  }
  return chosen;
}

interface Table {
  readonly place: string;
  readonly names: readonly string[];
  /** A sure thing has none. */
  readonly weights: readonly Amount[] | undefined;
  readonly rules: PickRules | undefined;
}

/** Whether a pick's odds hold only some of the time: it has rules, or a weight that a guard decides. */
export function isConditional(
  { weights = [], rules }: Pick<Table, 'weights' | 'rules'>,
  tuning: object,
  blame: ErrorKind,
): boolean {
  const ranges = weights.map((weight) => weight.range(tuning, blame));
  return rules !== undefined || ranges.some((range) => range && range.min < range.max);
}

/** A weight that a guard decides counts at its greatest. */
export function describeChances({ place, names, weights, rules }: Table, tuning: object, blame: ErrorKind): Chance[] {
  const values = weights?.map((weight) => weight.range(tuning, blame)?.max ?? Number.NaN) ?? [1];
  const sum = total(values);
  if (sum === 0)
    refuse(blame, place, `every weight of the pick {${names.join(', ')}} is 0. Give one a weight above 0.`);
  const span = optionalSpans(tuning, blame);
  return values.map((value, i) => ({
    odds: Number.isNaN(sum) ? null : value / sum,
    maxInARow: span(rules?.choices[i].maxInARow),
    maxMisses: span(rules?.choices[i].maxMisses),
  }));
}
