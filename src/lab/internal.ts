export { botNamesOf, resolveBot } from './bots/index.js';
export { activeParts, type PartInfo, toPartInfo, withAncestors, withDescendants } from './check/parts.js';
export { branchText, cueText, secondsText, shareText, spanText, whileText } from './check/wording.js';
export type { DodgeCase } from './dodge/result.js';
export { factorText, hasConditionalOdds, isConditionOnly, nodeClauses, nodeKindText, pickRulesText } from './nodes.js';
export { type AbandonedFight, type Batch, playBatch, type Runner } from './playtest/batch.js';
export { type FightOptions, type FightProgress, PLAYTEST_DEFAULTS, PLAYTEST_LIMITS } from './playtest/plan.js';
export { MAX_ABANDONED_IN_A_ROW, playtestOn } from './playtest/playtest.js';
export { type TunableRange, sweepValues } from './playtest/range.js';
export type {
  BotResult,
  BotScore,
  FailedFight,
  PickResult,
  PlaytestSettings,
  TunableValues,
} from './playtest/result.js';
export { sumOf, stripFloatNoise } from './playtest/statistics.js';
export type { Tally } from './playtest/tally.js';
export { tuneOn } from './playtest/tune.js';
export { rerunCommand, shellQuote } from './report/commands.js';
export { damageByAttack, distinctFailures, progressOf } from './report/digest.js';
export type { Progress } from './task.js';
export { tickRateOf } from './ticks.js';
export { assignments, counted, percent, percentRange } from './words.js';
