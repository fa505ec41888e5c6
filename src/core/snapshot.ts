import { refuse } from './errors.js';

/** The key that marks the `Snapshot` type. It does not exist at run time. */
declare const opaque: unique symbol;

/**
 * A moment to rewind to. A snapshot is fast to take and can be reused, but only works in the process that took it. To
 * store a moment, use a save.
 */
export interface Snapshot {
  /** Only for the type checker, so that no other object passes as a snapshot. */
  readonly [opaque]: 'snapshot';
}

/** The contents of a snapshot: numbers, and references to immutable data. Read them in the order written. */
export class SnapshotBuffer implements Snapshot {
  declare readonly [opaque]: 'snapshot';
  /** The definition that the snapshot was taken of. */
  private source: object | undefined = undefined;
  // Starting with a fraction makes V8 store this as an array of unboxed doubles.
  private readonly numbers: number[] = [0.5];
  private readonly references: unknown[] = [];
  private numberIndex = 0;
  private referenceIndex = 0;

  /** Starts a snapshot of something that `source` defines. If an old snapshot is given, its storage is reused. */
  static startWriting(source: object, place: string, over: Snapshot = new SnapshotBuffer()): SnapshotBuffer {
    const buffer = over as SnapshotBuffer;
    if (!buffer?.numbers) refuse('argument', place, 'only an earlier snapshot can be written over.');
    buffer.source = source;
    return buffer.toStart();
  }

  /** Starts reading a snapshot. Throws unless the snapshot was taken of the same `source`. */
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

  /** Overwrites each item of `values`. */
  readNumbers(values: number[]): void {
    const { numbers, numberIndex } = this;
    for (let i = 0; i < values.length; i++) values[i] = numbers[numberIndex + i];
    this.numberIndex = numberIndex + values.length;
  }

  read<T>(): T {
    return this.references[this.referenceIndex++] as T;
  }

  /** Whether two snapshots hold the same numbers and the same objects. Each must have just been written or read to its end. */
  equals(other: SnapshotBuffer): boolean {
    const { numbers, references, numberIndex, referenceIndex } = this;
    if (numberIndex !== other.numberIndex || referenceIndex !== other.referenceIndex) return false;
    for (let i = 0; i < numberIndex; i++) if (!Object.is(numbers[i], other.numbers[i])) return false;
    for (let i = 0; i < referenceIndex; i++) if (!Object.is(references[i], other.references[i])) return false;
    return true;
  }

  private toStart(): this {
    this.numberIndex = 0;
    this.referenceIndex = 0;
    return this;
  }
}

/**
 * The key of a method that lets an object take its own snapshot when a game's automatic snapshot reaches it. The method
 * returns an `OwnSnapshot`, or undefined if the object never changes.
 */
export const ownSnapshot: unique symbol = Symbol.for('foekit.ownSnapshot');

/** What an object's `ownSnapshot` method returns. */
export interface OwnSnapshot {
  /** Puts the object back as it was. */
  restore(): void;
  /** Other objects that the automatic snapshot should also capture. */
  readonly reaches?: readonly unknown[];
  /** Plain data that is equal for equal states. It is called before the object changes again. */
  key?(): unknown;
}
