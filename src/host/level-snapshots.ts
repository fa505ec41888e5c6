// Lets the tools rewind the level of a host, which is changed in place, without leaving a stale cache behind.
import { type OwnSnapshot, ownSnapshot } from '../core/index.js';
import type { Level } from '../level/index.js';

/**
 * Caches of paths know a level's contents by its `revision`. If a rewind took that number back, another future could give it
 * to other walls. So a rewind that undoes a change raises the number, as any change does.
 */
export function addSnapshots(level: Level): void {
  const take = (): OwnSnapshot => {
    const { revision, ...fields } = level;
    const restore = (): void => {
      Object.assign(level, fields);
      if (level.revision !== revision) level.revision = (level.revision ?? 0) + 1;
    };
    return { restore, reaches: Object.values(fields), key: () => 0 };
  };
  Object.defineProperty(level, ownSnapshot, { value: take });
}
