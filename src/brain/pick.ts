// A pick is a random draw by weight. Both a machine's routes and a tree's nodes use this code.
import { getOwn, inSave, type RawConfig, refuse, type Stored, totalWeight } from '../core/index.js';
import type { CompileContext } from './behaviour.js';
import type { Chance } from './description.js';
import type { Runtime, Scope } from './runtime.js';
import { type CompiledValue, compileValue, type ValueDescriber } from './value.js';

export const RULE_KEYS = ['maxInARow', 'maxMisses'];
/** The limits of a value that counts something. */
export const COUNT_LIMITS = { min: 1, max: 1e6, integer: true } as const;
/** A streak stops counting at these limits, so that any save that opens can be saved again. */
const STREAK_LIMITS = { min: -1e15, max: 1e15, integer: true } as const;

/** The choices of a pick, or the children of a node. */
export type NamedConfigs = readonly (readonly [name: string, config: RawConfig])[];

interface PickChoice {
  readonly name: string;
  readonly maxInARow: CompiledValue | undefined;
  readonly maxMisses: CompiledValue | undefined;
  /** Holds how many draws in a row have missed this choice or, if negative, how many in a row have drawn it. */
  readonly streakCell: number;
}

/** Enforces a pick's `maxInARow` and `maxMisses` by tracking each choice's streak. */
export class PickRules {
  readonly cells: readonly number[];

  constructor(
    readonly choices: readonly PickChoice[],
    private readonly place: string,
  ) {
    this.cells = choices.map(({ streakCell }) => streakCell);
  }

  /** The weights after the rules. The rules never force a choice of weight 0, and never exclude the only choice. */
  applyTo(weights: readonly number[], runtime: Runtime, scope: Scope): readonly number[] {
    const { cells } = runtime;
    const overdue = this.choices.map(({ maxMisses, streakCell }, i) =>
      maxMisses && weights[i] > 0 ? cells[streakCell] - maxMisses.read(runtime, scope) : -1,
    );
    const longest = Math.max(...overdue);
    if (longest >= 0) return weights.map((weight, i) => (overdue[i] === longest ? weight : 0));
    const allowed = this.choices.map(({ maxInARow, streakCell }, i) =>
      maxInARow && -cells[streakCell] >= maxInARow.read(runtime, scope) ? 0 : weights[i],
    );
    return totalWeight(allowed) > 0 ? allowed : weights;
  }

  recordDraw(cells: number[], drawn: number): void {
    for (const [i, cell] of this.cells.entries()) {
      const streak = i === drawn ? Math.min(cells[cell], 0) - 1 : Math.max(cells[cell], 0) + 1;
      if (Math.abs(streak) <= STREAK_LIMITS.max) cells[cell] = streak;
    }
  }

  hasDrawn(cells: readonly number[]): boolean {
    return this.cells.some((cell) => cells[cell] !== 0);
  }

  save(cells: readonly number[]): object {
    return Object.fromEntries(this.choices.map(({ name, streakCell }) => [name, cells[streakCell]]));
  }

  load(cells: number[], saved: unknown): void {
    const streaks = inSave.record(saved, `${this.place} › pick`);
    for (const { name, streakCell } of this.choices)
      cells[streakCell] = inSave.number(getOwn(streaks, name) ?? 0, `${this.place} › pick.${name}`, STREAK_LIMITS);
  }
}

/** A state's picks have no names, so they are sorted by the names of their choices, and matched by those on loading. */
export function savePicks(picks: readonly PickRules[], cells: readonly number[]): object[] | undefined {
  return picks.some((pick) => pick.hasDrawn(cells)) ? inNameOrder(picks).map((pick) => pick.save(cells)) : undefined;
}

/** Reads a pick's saved streaks, and translates the names of choices that have been renamed. */
export function readDraws(data: unknown, place: string, currentName: (name: string) => string | undefined): Stored {
  const draws = Object.entries(inSave.record(data, place));
  return Object.fromEntries(draws.map(([name, count]) => [currentName(name) ?? name, count]));
}

/** Picks may have been added, removed or edited since the save, so the most similar pairs are matched first. */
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

/** Returns undefined if no choice has a rule. */
export function compileRules(choices: NamedConfigs, place: string, context: CompileContext): PickRules | undefined {
  const { tunables, layout } = context;
  if (choices.every(([, rules]) => RULE_KEYS.every((key) => rules[key] === undefined))) return undefined;
  const compiled = choices.map(([name, rules]): PickChoice => {
    const [maxInARow, maxMisses] = RULE_KEYS.map((key) =>
      rules[key] === undefined
        ? undefined
        : compileValue(rules[key], `${place} › ${key} of ${name}`, tunables, { limits: COUNT_LIMITS }),
    );
    return { name, maxInARow, maxMisses, streakCell: layout.addCell(0) };
  });
  return new PickRules(compiled, place);
}

/** What is needed to describe a pick. */
export interface PickTable {
  readonly place: string;
  readonly names: readonly string[];
  /** Undefined for a plain `to`, which has one certain target. */
  readonly weights: readonly CompiledValue[] | undefined;
  readonly rules: PickRules | undefined;
}

/** Whether a pick's odds vary, because it has rules or a weight that a guard decides. */
export function isConditional({ weights = [], rules }: PickTable, values: ValueDescriber): boolean {
  const ranges = weights.map((weight) => values.range(weight));
  return rules !== undefined || ranges.some((range) => range && range.min < range.max);
}

/** The odds of each choice. A weight that a guard decides counts at its greatest. */
export function describeChances({ place, names, weights, rules }: PickTable, values: ValueDescriber): Chance[] {
  const greatest = weights?.map((weight) => values.range(weight)?.max ?? Number.NaN) ?? [1];
  const sum = totalWeight(greatest);
  if (sum === 0)
    refuse(values.errorKind, place, `every weight of the pick {${names.join(', ')}} is 0. Give one a weight above 0.`);
  return greatest.map((value, i) => ({
    odds: Number.isNaN(sum) ? null : value / sum,
    maxInARow: values.optionalSpan(rules?.choices[i].maxInARow),
    maxMisses: values.optionalSpan(rules?.choices[i].maxMisses),
  }));
}
