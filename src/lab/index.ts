export { type Bot, bots } from './bots/index.js';
export { type CheckOptions, type CheckReport, check } from './check/check.js';
export type { CheckRule, Finding, Note } from './check/finding.js';
export { type DodgeOptions, dodge } from './dodge/dodge.js';
export type * from './dodge/result.js';
export { type GraphOptions, graph } from './graph.js';
export * from './playtest/index.js';
export * from './report/index.js';
