export { type DodgeReportOptions, dodgeReport } from './dodge/report.js';
export type { ReportOptions } from './page.js';
export { playtestReport } from './playtest/report.js';
