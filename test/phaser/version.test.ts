import { arcadeFoes } from 'foekit/phaser';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['2.6.2', 'it needs Phaser 3.60 or later, but this game has 2.6.2'],
  ['3.55.2', 'it needs Phaser 3.60 or later, but this game has 3.55.2'],
  ['3.60.0', 'expected a Phaser scene'],
  ['4.0.0 RC4', 'expected a Phaser scene'],
])('the version of Phaser is checked before anything else: %s', (VERSION, message) => {
  vi.stubGlobal('Phaser', { VERSION });
  expect(() => arcadeFoes(undefined, undefined)).toThrow(message);
});
