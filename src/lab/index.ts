// The lab: tools that test a fight without a player. `check` finds faults in brains, `playtest` and `tune` have bots
// play many fights, `dodge` finds out whether attacks can be escaped, `exploits` looks for cheap ways to win,
// `frames` times attacks, and `graph` draws brains. It uses no Node API.
export { type Bot, type BotConfig, type BotName, bots, startBot } from './bots/index.js';
export { type CheckOptions, type CheckResult, check } from './check/check.js';
export type { CheckRule, Finding } from './check/finding.js';
export { dodge } from './dodge/dodge.js';
export type { DodgeOptions } from './dodge/options.js';
export type { DodgeResult } from './dodge/result.js';
export { exploits } from './exploits/exploits.js';
export type { ExploitsOptions } from './exploits/options.js';
export type { ExploitFinding, ExploitsResult } from './exploits/result.js';
export { frames } from './frames/frames.js';
export type { FramesOptions } from './frames/options.js';
export type { FramesResult } from './frames/result.js';
export { type GraphOptions, graph } from './graph.js';
export type { PlaytestOptions } from './playtest/plan.js';
export { playtest } from './playtest/playtest.js';
export type { PlaytestResult } from './playtest/result.js';
export { type TuneOptions, type TuneResult, tune } from './playtest/tune.js';
export { type DodgeReportOptions, dodgeReport } from './report/dodge.js';
export { type ExploitsReportOptions, exploitsReport } from './report/exploits.js';
export type { ReportOptions } from './report/page.js';
export { playtestReport } from './report/playtest.js';
