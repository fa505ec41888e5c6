import { setTile } from 'foekit/level';
import { findPath } from 'foekit/nav';
import { median, timed } from './harness.mjs';
import { checkedLength, journeysOn } from './maps.mjs';

/**
 * A contestant that makes every journey of some `{ level, journeys }`. `finderOn(level)` gives its way of finding a
 * route, and `pointsOf` reads that route, untimed. A game would not keep them all, so the timed run does not.
 */
export function traveller(name, trips, finderOn, pointsOf = (route) => route) {
  const finders = trips.map(({ level }) => finderOn(level));
  let lengths;
  return {
    name,
    count: trips.reduce((sum, { journeys }) => sum + journeys.length, 0),
    run() {
      for (const [i, { journeys }] of trips.entries()) for (const { from, to } of journeys) finders[i](from, to);
    },
    outcome() {
      lengths ??= trips.flatMap(({ level, journeys }, i) =>
        journeys.map((journey) => checkedLength(level, journey, pointsOf(finders[i](journey.from, journey.to)))),
      );
      return lengths;
    },
  };
}

export const ourFinder = (options) => (level) => (from, to) => findPath(level, from, to, options).points;

/** `findPath` prepares as it goes. This is what a new level's first searches take, over what they take later. */
export function preparationOn(level, options, count) {
  const trips = [{ level, journeys: journeysOn(level, count, 2) }];
  const { run } = traveller('foekit', trips, ourFinder(options));
  return timed(run)[0] - timed(run)[0];
}

/** The median search on a level that is never left alone for long enough to be prepared. */
export function searchAfterChange({ level: original, journeys }, options) {
  const level = { ...original, tiles: original.tiles.slice() };
  const times = journeys.map(({ from, to }, i) => {
    setTile(level, 0, 0, i % 2 ? 'solid' : 'empty');
    return timed(() => findPath(level, from, to, options))[0];
  });
  return median(times);
}
