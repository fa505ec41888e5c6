// A contestant is { name, count, run, outcome }. `run` does `count` units of work, and is timed. `outcome` is not, and
// says what the work came to.
import { inspect, isDeepStrictEqual } from 'node:util';
import { GCProfiler, getHeapStatistics } from 'node:v8';

const WARM_UP_ROUNDS = 3;

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The ns that some work takes, and its result. */
export function timed(work) {
  const start = process.hrtime.bigint();
  const result = work();
  return [Number(process.hrtime.bigint() - start), result];
}

/** The ns of processor time that this process has used. Other programs on the machine add little to it. */
export function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

export function expectSame(what, [name, value], [otherName, otherValue]) {
  if (value !== undefined && isDeepStrictEqual(value, otherValue)) return;
  throw new Error(`${what}: ${name} gave ${inspect(value)}, but ${otherName} gave ${inspect(otherValue)}.`);
}

/**
 * Each contestant's median ns for a unit of work. They take turns, and another goes first in each round, so that a
 * busy machine slows all alike. No collection is forced: that throws compiled code away.
 */
export function interleaved(contestants, { quick, rounds = 21, afterRound, time = timed }) {
  const samples = contestants.map(() => []);
  for (let round = quick ? rounds - 1 : -WARM_UP_ROUNDS; round < rounds; round++) {
    for (let turn = 0; turn < contestants.length; turn++) {
      const i = (turn + round + WARM_UP_ROUNDS) % contestants.length;
      const [ns] = time(contestants[i].run);
      if (round >= 0) samples[i].push(ns / contestants[i].count);
    }
    afterRound?.();
  }
  return samples.map(median);
}

/** A row of the table: ours against the fastest of the peers. All must come to the same outcome in every round. */
export function contest({ per, aim, ours, peers, also, ...options }) {
  const afterRound = () => {
    const outcome = ours.outcome();
    for (const peer of peers) expectSame('The work differs', [ours.name, outcome], [peer.name, peer.outcome()]);
  };
  const [time, ...times] = interleaved([ours, ...peers], { ...options, afterRound });
  const peer = Math.min(...times);
  return { ours: time, peer, ratio: peer / time, aim, per, against: peers[times.indexOf(peer)].name, also };
}

/** The bytes that live objects hold. */
export function bytesHeld() {
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The bytes that some work allocates on the heap, whether or not they are collected meanwhile. */
export function bytesAllocated(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const after = getHeapStatistics().used_heap_size;
  const freed = ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((sum, collection) => sum + freed(collection), after - before);
}
