export { type Bot, bots } from './bots.js';
export { type CheckOptions, type CheckReport, check } from './check/check.js';
export type { CheckRule, Finding, Note } from './check/finding.js';
export { type GraphOptions, graph } from './graph.js';
export * from './playtest/index.js';
