// Turns a playtest's tallies into its result, and sums a result up for the command's tables and the HTML report.
import { tickRateOf } from '../game-queries.js';
import { groupBy } from '../text.js';
import { attackResultsIn, heroResultsIn } from './combat-counts.js';
import { hitCellsOn } from './hit-map.js';
import { pickResults } from './picks.js';
import { type PlaytestPlan, tunablesAt } from './plan.js';
import { type BotPlay, controlsNoBotUsed, playtestWarnings } from './play-quality.js';
import type {
  BotResult,
  BotScore,
  FailedFight,
  LengthHistogram,
  LevelMap,
  NotableFight,
  PlaytestResult,
  PlaytestSettings,
  SweepPoint,
} from './result.js';
import { medianOf, stripFloatNoise, sumOf, wilsonInterval } from './statistics.js';
import {
  type Counts,
  compareText,
  emptyTally,
  fromAmount,
  mergeTally,
  NOTABLE_REASONS,
  OUTCOMES,
  PER_MILLE,
  type Tally,
} from './tally.js';

const MAX_BINS = 40;
const BIN_SECONDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120];

const NEVER_ENDS =
  'No fight was won or lost before its time ran out. By default a fight is lost when the hero has no health, and won ' +
  'when no foe has any. If the game ends in another way, give it an "outcome". If fights are only long, allow more seconds.';

function hasEnded({ lengths: { won, lost } }: Tally): boolean {
  return Object.keys(won).length + Object.keys(lost).length > 0;
}

/** `tallies` has one tally for each of the plan's bots, in the same order. */
export function buildResult(
  plan: PlaytestPlan,
  tallies: readonly Tally[],
  sweep: readonly SweepPoint[],
): PlaytestResult {
  const { scene, settings, seeds } = plan;
  const all = tallies.reduce(mergeTally, emptyTally());
  const map = all.map ? withoutPosition(all.map) : null;
  const longest = all.notable.longest?.ticks ?? 0;
  const bots = tallies.map((tally, i): BotResult => {
    const score = scoreBot(plan.bots[i].name, tally, settings);
    const attackResults = attackResultsIn(tally);
    return {
      ...score,
      ...playOf(tally, score.fights, plan.controls),
      ...(attackResults && { attackResults }),
      ...(settings.heroes && { heroes: heroResultsIn(tally, settings.heroes, score.fights) }),
      lengths: histogramOf(tally, longest, tickRateOf(settings)),
      hitCells: map ? hitCellsOn(map, tally.hitCells) : [],
      notable: notableFights(plan, tally),
    };
  });
  return {
    scene,
    settings,
    seeds,
    complete: all.played === plan.total,
    bots,
    sweep,
    picks: pickResults(all),
    map,
    failures: all.failures.map(({ bot, seed, point, tick, message, place }) => ({
      bot,
      seed,
      set: tunablesAt(plan, point),
      tick,
      message,
      place,
    })),
    unusedControls: controlsNoBotUsed(bots),
    warnings: playtestWarnings(bots),
    ...(all.notes && { notes: [...all.notes, ...(hasEnded(all) ? [] : [NEVER_ENDS])] }),
  };
}

export function scoreBot(name: string, tally: Tally, settings: PlaytestSettings): BotScore {
  const { lengths, failed, hits, damage, kills } = tally;
  const [wins, losses, timeouts] = OUTCOMES.map((outcome) => sumOf(Object.values(lengths[outcome])));
  const fights = wins + losses + timeouts;
  const medianTicks = medianOf(OUTCOMES.flatMap((outcome) => countedTicks(lengths[outcome])));
  return {
    name,
    fights,
    wins,
    losses,
    timeouts,
    failed,
    winRate: wins / Math.max(fights, 1),
    interval: wilsonInterval(wins, fights),
    medianSeconds: medianTicks === undefined ? null : medianTicks / tickRateOf(settings),
    hitsTaken: sumOf(Object.values(hits)) / Math.max(fights, 1),
    damageBy: byName(damage, fromAmount),
    hitsBy: byName(hits, Number),
    lossesBy: byName(tally.losses, Number),
    killsBy: byName(kills, Number),
    bossHealthLeft: meanShare(tally.bossLeft),
  };
}

function playOf(
  { pressed, avoided, dealt, enemyCounts }: Tally,
  fights: number,
  controls: readonly string[],
): Omit<BotPlay, keyof BotScore> {
  const damage = fromAmount(dealt.total ?? '0');
  const unusedControls = controls.filter((control) => !pressed[JSON.stringify(control)]);
  return {
    damageDealt: damage > 0 || enemyCounts.survived > 0 ? damage / fights : null,
    attacksFaced: enemyCounts.attacks ?? 0,
    attacksLanded: enemyCounts.landed ?? 0,
    unusedControls,
    avoidedControls: unusedControls.filter((control) => avoided[JSON.stringify(control)]),
  };
}

function byName<T>(table: Readonly<Record<string, T>>, read: (value: T) => number): Record<string, number> {
  const keys = Object.keys(table).sort(compareText);
  return Object.fromEntries(keys.map((key) => [JSON.parse(key), read(table[key])]));
}

function meanShare(counts: Counts): number | null {
  const fights = sumOf(Object.values(counts));
  const total = sumOf(Object.entries(counts).map(([share, times]) => Number(share) * times));
  return fights === 0 ? null : total / (fights * PER_MILLE);
}

function histogramOf({ lengths }: Tally, longestTicks: number, rate: number): LengthHistogram {
  const binOf = (ticks: number, seconds: number): number => Math.ceil(ticks / Math.max(Math.round(seconds * rate), 1));
  const binSeconds = BIN_SECONDS.find(
    (seconds) =>
      (seconds >= 1 || Number.isInteger(stripFloatNoise(seconds * rate))) && binOf(longestTicks, seconds) <= MAX_BINS,
  ) as number;
  const [won, lost, timeout] = OUTCOMES.map((outcome) => {
    const bins = new Array<number>(Math.max(binOf(longestTicks, binSeconds), 1)).fill(0);
    for (const [ticks, fights] of countedTicks(lengths[outcome]))
      bins[Math.max(binOf(ticks, binSeconds) - 1, 0)] += fights;
    return bins;
  });
  return { binSeconds, won, lost, timeout };
}

function countedTicks(lengths: Counts): [ticks: number, fights: number][] {
  return Object.entries(lengths).map(([ticks, fights]) => [Number(ticks), fights]);
}

function notableFights(plan: PlaytestPlan, { notable }: Tally): NotableFight[] {
  return NOTABLE_REASONS.flatMap((why) => {
    if (!notable[why]) return [];
    const { point, ...fight } = notable[why];
    return [{ why, ...fight, set: tunablesAt(plan, point) }];
  });
}

/** Each attack with its total damage in all the fights, with the most damaging first. */
export function damageByAttack(bots: readonly BotScore[]): [attack: string, damage: number][] {
  const totals = new Map<string, number>();
  for (const { damageBy } of bots)
    for (const [attack, damage] of Object.entries(damageBy)) totals.set(attack, (totals.get(attack) ?? 0) + damage);
  return [...totals].sort(([, a], [, b]) => b - a);
}

/** The first failure with each message, and the other seeds that gave it. */
export function distinctFailures(failures: readonly FailedFight[]): { first: FailedFight; otherSeeds: number[] }[] {
  return groupBy(failures, ({ message }) => message).map((fights) => ({
    first: fights[0],
    otherSeeds: [...new Set(fights.map(({ seed }) => seed))].slice(1),
  }));
}

/** How many of a playtest's fights were played. Failed fights count as played. */
export function progressOf({ bots, seeds, sweep }: PlaytestResult): { played: number; total: number } {
  return {
    played: sumOf(bots.map(({ fights, failed }) => fights + failed)),
    total: seeds.count * bots.length * Math.max(sweep.length, 1),
  };
}

function withoutPosition({ point: _point, seed: _seed, ...map }: NonNullable<Tally['map']>): LevelMap {
  return map;
}
