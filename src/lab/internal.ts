// What the command and the inspector use of the lab, beyond its public API.
export { botNamesOf, resolveBot } from './bots/index.js';
export { type DodgeRunner, dodgeOn } from './dodge/dodge.js';
export { type DodgeJob, type DodgeJobResult, runDodgeJob } from './dodge/jobs.js';
export type { DodgeProgress } from './dodge/options.js';
export type { DodgeCase } from './dodge/result.js';
export { describeDodgeCoverage, describePass, tableFailures } from './dodge/summary.js';
export { describeCoverage } from './exploits/result.js';
export { tickRateOf } from './game-queries.js';
export { againstHero, describeSoloHeroes } from './heroes.js';
export * from './labels.js';
export {
  activeParts,
  hasConditionalOdds,
  isConditionOnly,
  type PartInfo,
  toPartInfo,
  withAncestors,
  withDescendants,
} from './parts.js';
export { type AbandonedFight, type Batch, playBatch, type Runner } from './playtest/batch.js';
export { attackResultTable, heroTable, type TextTable } from './playtest/combat-tables.js';
export { type FightOptions, type FightProgress, PLAYTEST_DEFAULTS, PLAYTEST_LIMITS } from './playtest/plan.js';
export { MAX_ABANDONED_IN_A_ROW, playtestOn } from './playtest/playtest.js';
export { sweepValues, type TunableRange } from './playtest/range.js';
export type * from './playtest/result.js';
export { sumOf } from './playtest/statistics.js';
export { damageByAttack, distinctFailures, progressOf } from './playtest/summary.js';
export type { Tally } from './playtest/tally.js';
export { tuneOn } from './playtest/tune.js';
export { rerunCommand, shellQuote } from './report/commands.js';
export { assignments, counted, percent, percentRange, seconds } from './text.js';
