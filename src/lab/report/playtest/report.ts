import { inArgument } from '../../../core/index.js';
import type { PlaytestResult } from '../../playtest/result.js';
import { assignments, counted } from '../../words.js';
import { page, type ReportOptions, type Section } from '../page.js';
import { failedFights, notableFights } from './fights.js';
import { headline, summary } from './headline.js';
import { hitMap } from './hit-map.js';
import { damage, fightLengths, odds, winRates } from './scores.js';
import { sweepSection } from './sweep.js';

/** A playtest as one HTML page, which needs no network and no scripts. */
export function playtestReport(result: PlaytestResult, options: ReportOptions = {}): string {
  if (!Array.isArray(result?.bots)) inArgument.wrong(result, 'playtestReport', 'the awaited result of playtest');
  inArgument.record(options, 'playtestReport › options', ['source']);
  const { source = result.scene } = options;
  const fought = result.bots.filter(({ fights }) => fights > 0);
  const charts = (): (Section | undefined)[] => [
    sweepSection(result),
    winRates(result.bots),
    fightLengths(fought),
    damage(fought),
    hitMap(result.map, fought),
    odds(result.picks),
    notableFights(source, result),
  ];
  return page({
    scene: result.scene,
    kind: 'playtest',
    isOwnGame: result.settings.ticksPerSecond !== undefined,
    headline: headline(result),
    settings: settingsOf(result),
    summary: summary(result),
    sections: [failedFights(source, result), ...(fought.length > 0 ? charts() : [])],
  });
}

function settingsOf({
  seeds: { first, count },
  settings: { set, spawn, level, seconds },
  sweep,
}: PlaytestResult): string[] {
  return [
    `${counted(count, 'fight')} a bot${sweep.length > 1 ? ` at each of ${counted(sweep.length, 'point')}` : ''}`,
    count > 1 ? `seeds ${first} to ${first + count - 1}` : `seed ${first}`,
    `up to ${seconds} s each`,
    ...(level === null ? [] : [`level ${level}`]),
    ...assignments(spawn).map((pair) => `spawn ${pair}`),
    ...assignments(set),
  ];
}
