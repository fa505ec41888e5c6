import EasyStar from 'easystarjs';
import PF from 'pathfinding';
import { contest } from '../harness.mjs';
import { journeysOn, mazeMap, roomsMap } from '../maps.mjs';
import { ourFinder, preparationOn, searchAfterChange, traveller } from '../paths.mjs';

/** easystarjs overestimates the way that is left, so it is let off with routes that are this much too long. */
const EASYSTAR_SLACK = 1.2;

const rowsOf = ({ width, height, tiles }) =>
  Array.from({ length: height }, (_, row) => [...tiles.subarray(row * width, (row + 1) * width)]);

function easystarOn(level) {
  const easystar = new EasyStar.js();
  easystar.setGrid(rowsOf(level));
  easystar.setAcceptableTiles([0]);
  easystar.enableDiagonals();
  easystar.disableCornerCutting();
  easystar.enableSync();
  return (from, to) => {
    let found;
    easystar.findPath(from.x, from.y, to.x, to.y, (path) => (found = path));
    easystar.calculate();
    return found;
  };
}

/** Its jump-point search, which beats its A* here. A search spoils the grid, so its docs say to clone that. */
function pathfindingOn(level) {
  const grid = new PF.Grid(rowsOf(level));
  const diagonalMovement = PF.DiagonalMovement.OnlyWhenNoObstacles;
  const finder = new PF.JumpPointFinder({ diagonalMovement, heuristic: PF.Heuristic.octile });
  return (from, to) => finder.findPath(from.x, from.y, to.x, to.y, grid.clone());
}

export default ({ quick }) => {
  const [side, count, toPrepare] = quick ? [128, 3, 10] : [512, 15, 1000];
  const trips = [roomsMap(side), mazeMap(side)].map((level) => ({ level, journeys: journeysOn(level, count) }));
  const also = {};
  for (const { level } of trips) also[`our preparation of the ${level.name}`] = preparationOn(level, {}, toPrepare);

  const ours = traveller('foekit', trips, ourFinder({}));
  const easystar = traveller('easystarjs', trips, easystarOn);
  const forgiven = (length, i) => {
    const best = ours.outcome()[i];
    return length >= best && length <= best * EASYSTAR_SLACK ? best : length;
  };
  const peers = [
    { ...easystar, outcome: () => easystar.outcome().map(forgiven) },
    traveller('PathFinding.js', trips, pathfindingOn, (pairs) => pairs.map(([x, y]) => ({ x, y }))),
  ];
  const row = contest({ per: 'a path', aim: 10, ours, peers, also, quick, rounds: 5 });
  for (const trip of trips)
    also[`ours, when a tile of the ${trip.level.name} changes before each search`] = searchAfterChange(trip, {});
  return row;
};
