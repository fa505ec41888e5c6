// Pairs of small fights whose truth is known without the lab. A comment beside each argues that its flawed version is
// unfair, and `pairs.test.ts` plays a scripted hero through its mended version.
import { draws } from './draws.ts';
import { late } from './late.ts';
import { losses } from './losses.ts';
import { ownGames } from './own-games.ts';
import { sequences } from './sequences.ts';
import type { Pair } from './support.ts';

export const pairs: readonly Pair[] = [...sequences, ...late, ...draws, ...losses, ...ownGames];
