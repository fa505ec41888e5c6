import type { BotScore, FailedFight, PlaytestResult } from '../playtest/result.js';
import { sumOf } from '../playtest/statistics.js';

/** Each attack with its damage in all the fights, the worst first. */
export function damageByAttack(bots: readonly BotScore[]): [attack: string, damage: number][] {
  const totals = new Map<string, number>();
  for (const { damageBy } of bots)
    for (const [attack, damage] of Object.entries(damageBy)) totals.set(attack, (totals.get(attack) ?? 0) + damage);
  return [...totals].sort(([, a], [, b]) => b - a);
}

/** The first failure with each message, and the other seeds that gave it. */
export function distinctFailures(failures: readonly FailedFight[]): { first: FailedFight; otherSeeds: number[] }[] {
  const alike = new Map<string, FailedFight[]>();
  for (const failure of failures) alike.set(failure.message, [...(alike.get(failure.message) ?? []), failure]);
  return [...alike.values()].map((fights) => ({
    first: fights[0],
    otherSeeds: [...new Set(fights.map(({ seed }) => seed))].slice(1),
  }));
}

/** Failed fights count as played. */
export function progressOf({ bots, seeds, sweep }: PlaytestResult): { played: number; total: number } {
  return {
    played: sumOf(bots.map(({ fights, failed }) => fights + failed)),
    total: seeds.count * bots.length * Math.max(sweep.length, 1),
  };
}
