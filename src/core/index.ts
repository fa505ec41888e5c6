// The helpers that every other folder shares: errors, input checks, random streams, portable maths, time, tunables,
// memory, snapshots and saves.
export * from './development.js';
export * from './errors.js';
export * from './expect.js';
export * from './hash.js';
export * from './json.js';
export * from './math.js';
export * from './memory.js';
export * from './migration.js';
export * from './plain.js';
export * from './random.js';
export * from './snapshot.js';
export * from './stored.js';
export * from './time.js';
export * from './tuning.js';
