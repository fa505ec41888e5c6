// Hashes of bullets for the lab's searches. Numbers that are nearly equal count as the same.
import { Hasher, mix, streamFor } from '../../../core/index.js';
import type { BulletPool } from './pool.js';
import type { Volley } from './volley.js';

/** A direction is followed for many tiles, so it is rounded far more finely than an actor's position. */
const PRECISION = 8192;
/** A player cannot tell apart places or directions that differ by less than about one part in this many. */
const VISIBLE_PRECISION = 32;

/** The hash of each bullet's and pattern's data, which never changes. */
const dataHashes = new WeakMap<object, number>();

/** Adds whole numbers to a state's key. */
export interface KeyWriter {
  addWord(word: number): void;
  addInteger(value: number): void;
  add(value: unknown): void;
}

export function addBulletsToKey({ volleys, emitters, clock }: BulletPool, key: KeyWriter): void {
  for (const volley of volleys) {
    volley.key ??= withPlaces(hashOfData(volley.bullet.data) ^ hashOfData(volley.source), volley, PRECISION);
    key.addWord(volley.key);
    key.addInteger(clock - volley.firedAt);
  }
  for (const { pattern, source, name, at, starts, fired, due } of emitters) {
    key.addWord(withNumbers(hashOfData(pattern.data) ^ hashOfData(source), starts ?? [], PRECISION));
    key.add(name);
    key.add(at);
    key.addWord(fired);
    key.addInteger(due - clock);
  }
}

/** What a player sees of a volley at an age. It holds nothing of what the bullets will do later, such as turn or split. */
export function lookOfVolley(volley: Volley, age: number): number {
  const { bullet, source } = volley;
  const { path, style, radius } = bullet;
  volley.look ??= withPlaces(streamFor(style, source.team), volley, VISIBLE_PRECISION);
  path.locate(age);
  return withNumbers(volley.look, [radius, path.x, path.y * source.mirror], VISIBLE_PRECISION);
}

function withPlaces(start: number, { x, y, starts }: Volley, precision: number): number {
  return withNumbers(withNumbers(start, [x, y], precision), starts, precision);
}

function hashOfData(data: object): number {
  const hash = dataHashes.get(data) ?? new Hasher().add(data).high;
  dataHashes.set(data, hash);
  return hash;
}

function withNumbers(start: number, numbers: ArrayLike<number>, precision: number): number {
  let hash = start;
  for (let i = 0; i < numbers.length; i++) hash = mix((hash + 1) ^ Math.round(numbers[i] * precision));
  return hash;
}
