// Maps like Moving AI's `16room` and `maze512-8`, and journeys over them.
import { Tile } from 'foekit/level';

/** Whole numbers below a bound, the same on every run (Park and Miller's generator). */
function dice(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}

/** Square cells with walls between. `join` opens part of the wall between two neighbours. */
function cellsMap(name, side, pitch) {
  const tiles = new Uint8Array(side * side);
  const count = Math.ceil(side / pitch);
  tiles.forEach((_, i) => {
    if ((i % side) % pitch === 0 || Math.floor(i / side) % pitch === 0) tiles[i] = Tile.solid;
  });
  const neighbours = (cell) =>
    [cell % count > 0 && cell - 1, cell % count < count - 1 && cell + 1, cell - count, cell + count].filter(
      (other) => other !== false && other >= 0 && other < count * count,
    );
  function join(cell, other, from, length) {
    const later = Math.max(cell, other);
    const [left, top] = [(later % count) * pitch, Math.floor(later / count) * pitch];
    for (let along = 1 + from; along <= from + length; along++) {
      const [x, y] = Math.abs(cell - other) === 1 ? [left, top + along] : [left + along, top];
      if (x < side && y < side) tiles[y * side + x] = Tile.empty;
    }
  }
  return { level: { name, width: side, height: side, tiles, spawns: [] }, neighbours, join };
}

/** Visits every cell, going on from the latest or, one time in `branching`, from any. Returns the pairs that it joined. */
function spanningTree(neighbours, roll, branching) {
  const [active, seen, pairs] = [[0], new Set([0]), []];
  while (active.length > 0) {
    const at = roll(branching) === 0 ? roll(active.length) : active.length - 1;
    const fresh = neighbours(active[at]).filter((cell) => !seen.has(cell));
    if (fresh.length === 0) active.splice(at, 1);
    else {
      const next = fresh[roll(fresh.length)];
      pairs.push([active[at], next]);
      seen.add(next);
      active.push(next);
    }
  }
  return pairs;
}

/** Rooms 15 tiles square, all connected. Four walls in five have a door. */
export function roomsMap(side, seed = 1) {
  const roll = dice(seed);
  const { level, neighbours, join } = cellsMap('rooms', side, 16);
  const needed = new Set(spanningTree(neighbours, roll, 2).map((pair) => `${pair.sort((a, b) => a - b)}`));
  for (let cell = 0; cell < (side / 16) ** 2; cell++) {
    for (const other of neighbours(cell))
      if (other > cell && (needed.has(`${cell},${other}`) || roll(10) < 6)) join(cell, other, roll(15), 1);
  }
  return level;
}

/** A maze without loops, whose corridors are 8 tiles wide. */
export function mazeMap(side, seed = 1) {
  const { level, neighbours, join } = cellsMap('maze', side, 9);
  for (const [cell, other] of spanningTree(neighbours, dice(seed), 9)) join(cell, other, 0, 8);
  return level;
}

/** Pairs of open tiles. */
export function journeysOn({ width, height, tiles }, count, seed = 1) {
  const roll = dice(seed + 1000);
  const openTile = () => {
    const [x, y] = [roll(width), roll(height)];
    return tiles[y * width + x] === Tile.solid ? openTile() : { x, y };
  };
  return Array.from({ length: count }, () => ({ from: openTile(), to: openTile() }));
}

/** The length of a route of straight and diagonal runs. It throws unless that makes the journey, and cuts no corner. */
export function checkedLength({ width, tiles }, { from, to }, points) {
  const isWall = (x, y) => tiles[y * width + x] === Tile.solid;
  let [{ x, y }, length] = [from, 0];
  for (const point of points) {
    const [nextX, nextY] = [Math.floor(point.x), Math.floor(point.y)];
    while (x !== nextX || y !== nextY) {
      const [dx, dy] = [Math.sign(nextX - x), Math.sign(nextY - y)];
      if (isWall(x + dx, y) || isWall(x, y + dy) || isWall(x + dx, y + dy))
        throw new Error(`A route meets a wall at ${x}, ${y}.`);
      [x, y, length] = [x + dx, y + dy, length + Math.hypot(dx, dy)];
    }
  }
  if (x !== to.x || y !== to.y) throw new Error(`A route to ${to.x}, ${to.y} ends at ${x}, ${y}.`);
  return Number(length.toFixed(4));
}
