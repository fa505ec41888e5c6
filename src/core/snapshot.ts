import { refuse } from './errors.js';

declare const opaque: unique symbol;

/** A moment to rewind to. It is fast, lives in one process, and can be written over. To store one, use a save. */
export interface Snapshot {
  readonly [opaque]: 'snapshot';
}

/** A snapshot's inside: numbers, and references to immutable data, read back in the order that they were written. */
export class SnapshotBuffer implements Snapshot {
  declare readonly [opaque]: 'snapshot';
  private source: object | undefined = undefined;
  // The fraction makes this an array of unboxed doubles from the start.
  private readonly numbers: number[] = [0.5];
  private readonly references: unknown[] = [];
  private numberIndex = 0;
  private referenceIndex = 0;

  /** Starts a recording of something defined by `source`, over an old snapshot if one is given. */
  static startWriting(source: object, place: string, over: Snapshot = new SnapshotBuffer()): SnapshotBuffer {
    const buffer = over as SnapshotBuffer;
    if (!buffer?.numbers) refuse('argument', place, 'only an earlier snapshot can be written over.');
    buffer.source = source;
    return buffer.toStart();
  }

  static startReading(source: object, place: string, snapshot: Snapshot): SnapshotBuffer {
    const buffer = snapshot as SnapshotBuffer;
    if (buffer?.source !== source)
      refuse('argument', place, 'rewind needs a snapshot that was taken of the same definition.');
    return buffer.toStart();
  }

  writeNumber(value: number): void {
    this.numbers[this.numberIndex++] = value;
  }

  writeNumbers(values: readonly number[]): void {
    const { numbers, numberIndex } = this;
    for (let i = 0; i < values.length; i++) numbers[numberIndex + i] = values[i];
    this.numberIndex = numberIndex + values.length;
  }

  write(value: unknown): void {
    this.references[this.referenceIndex++] = value;
  }

  readNumber(): number {
    return this.numbers[this.numberIndex++];
  }

  /** Fills a list. */
  readNumbers(values: number[]): void {
    const { numbers, numberIndex } = this;
    for (let i = 0; i < values.length; i++) values[i] = numbers[numberIndex + i];
    this.numberIndex = numberIndex + values.length;
  }

  read<T>(): T {
    return this.references[this.referenceIndex++] as T;
  }

  private toStart(): this {
    this.numberIndex = 0;
    this.referenceIndex = 0;
    return this;
  }
}

/**
 * The key of a method by which an object takes its own snapshot, when an automatic snapshot of a game reaches it. The
 * method returns undefined if the object never changes.
 */
export const ownSnapshot: unique symbol = Symbol.for('foekit.ownSnapshot');

/** What that method returns. */
export interface OwnSnapshot {
  /** Puts the object back as it was. */
  restore(): void;
  /** The other objects that the automatic snapshot should go on to. */
  readonly reaches?: readonly unknown[];
  /** Plain data that is equal for equal states. It is asked for before the object changes again. */
  key?(): unknown;
}
