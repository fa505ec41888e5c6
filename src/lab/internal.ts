export * from './playtest/internal.js';
export * from './report/internal.js';
