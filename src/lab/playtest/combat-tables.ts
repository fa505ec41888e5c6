// The tables of attack results and of heroes, as plain text cells for the command and for the HTML report.
import { RESULT_HEADINGS, type ResultName } from './combat-counts.js';
import type { BotResult } from './result.js';

/** The first `labels` columns have names, and the others have numbers. */
export interface TextTable {
  readonly heads: readonly string[];
  readonly labels: number;
  readonly rows: readonly (readonly string[])[];
}

/** How often each attack had each result in an average fight. Results that never came about have no column. */
export function attackResultTable(bots: readonly BotResult[]): TextTable | undefined {
  const all = bots.flatMap((bot) =>
    (bot.attackResults ?? []).map((results, i) => ({ bot, results, isFirst: i === 0 })),
  );
  if (all.length === 0) return undefined;
  const names = (Object.keys(RESULT_HEADINGS) as ResultName[]).filter((name) =>
    all.some(({ results }) => results[name] > 0),
  );
  return {
    heads: ['results a fight', 'attack', 'by', ...names.map((name) => RESULT_HEADINGS[name])],
    labels: 3,
    rows: all.map(({ bot, results, isFirst }) => [
      isFirst ? bot.name : '',
      results.attack,
      results.by,
      ...names.map((name) => (results[name] > 0 ? (results[name] / bot.fights).toFixed(2) : '–')),
    ]),
  };
}

/** What each of several heroes took and dealt in an average fight. */
export function heroTable(bots: readonly BotResult[]): TextTable | undefined {
  const rows = bots.flatMap(({ name, fights, heroes = [] }) =>
    (fights > 0 ? heroes : []).map(({ kind, hitsTaken, damageTaken, damageDealt, deaths }, i) => [
      i === 0 ? name : '',
      `${i + 1} (${kind})`,
      ...[hitsTaken, damageTaken, damageDealt].map((mean) => mean.toFixed(1)),
      `${deaths} of ${fights}`,
    ]),
  );
  const heads = ['heroes a fight', 'hero', 'hits taken', 'damage taken', 'damage dealt', 'died in'];
  return rows.length > 0 ? { heads, labels: 2, rows } : undefined;
}
