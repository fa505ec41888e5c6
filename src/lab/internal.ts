export * from './playtest/internal.js';
