import { expect, test } from 'vitest';
import { GOLDEN, playAll } from '../stored/golden.mjs';

test('forty seconds of every scene come to its golden hash', async () => expect(await playAll()).toEqual(GOLDEN));
