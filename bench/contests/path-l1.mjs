import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import { contest, timed } from '../harness.mjs';
import { journeysOn, roomsMap } from '../maps.mjs';
import { ourFinder, preparationOn, searchAfterChange, traveller } from '../paths.mjs';

const FOUR_WAY = { diagonal: false };

/** Its routes are flat lists of the tiles at which they turn. Ours have every tile. */
const pointsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));

export default ({ quick }) => {
  const [side, count] = quick ? [128, 20] : [512, 1000];
  const level = roomsMap(side);
  const trips = [{ level, journeys: journeysOn(level, count) }];
  const [preparation, planner] = timed(() => createPlanner(ndarray(level.tiles, [side, side], [1, side])));
  const finder = () => (from, to) => {
    const path = [];
    planner.search(from.x, from.y, to.x, to.y, path);
    return path;
  };
  const also = {
    "l1-path-finder's preparation": preparation,
    'ours, spread over the first searches': preparationOn(level, FOUR_WAY, count),
  };
  const ours = traveller('foekit', trips, ourFinder(FOUR_WAY));
  const peers = [traveller('l1-path-finder', trips, finder, pointsOf)];
  const row = contest({ per: 'a path', aim: 1, ours, peers, also, quick });
  also['ours, when a tile changes before each search'] = searchAfterChange(trips[0], FOUR_WAY);
  return row;
};
