// The generator's rules, checked the slow and plain way, with none of its own code.
const DEFAULTS = { rooms: 15, cull: 0.4, loops: 0.15, corridorWidth: 2, minSide: 4, maxSide: 10 };
const ROUNDING = 1e-6;

export const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

export function distance(a, b) {
  const [[ax, ay], [bx, by]] = [centre(a), centre(b)];
  return Math.sqrt((ax - bx) ** 2 + (ay - by) ** 2);
}

/** Tiles between two rectangles, across or down. It is negative if they overlap. */
export const gapBetween = (a, b) =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);

/** The length of the shortest route between every two rooms, by Floyd and Warshall. */
export function allRoutes({ rooms, links }) {
  const table = rooms.map((_, a) => rooms.map((_, b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of links) table[a][b] = table[b][a] = distance(rooms[a], rooms[b]);
  for (const [via, onward] of table.entries())
    for (const row of table) for (let b = 0; b < row.length; b++) row[b] = Math.min(row[b], row[via] + onward[b]);
  return table;
}

/** The names of the rules that a dungeon breaks. */
export function brokenRules(dungeon, options = {}) {
  const given = { ...DEFAULTS, ...options };
  const rules = { ...roomRules(dungeon, given), ...linkRules(dungeon, given), ...tileRules(dungeon, given) };
  return Object.keys(rules).filter((name) => !rules[name]);
}

function roomRules({ rooms, steps }, given) {
  const scattered = steps.scatter.at(-1);
  const count = Math.round(given.rooms / (1 - given.cull));
  const isSide = (side) => Number.isInteger(side) && side >= given.minSide && side <= given.maxSide;
  return {
    'the exact number of rooms': rooms.length === given.rooms && new Set(steps.kept).size === given.rooms,
    'the exact number of candidates': steps.scatter.every((frame) => frame.length === count),
    'sides within the limits': scattered.every(({ width, height }) => isSide(width) && isSide(height)),
    'rooms are their candidates': rooms.every((room, i) =>
      ['x', 'y', 'width', 'height'].every((key) => room[key] === scattered[steps.kept[i]][key]),
    ),
    'a corridor and two walls fit between candidates': scattered.every((a, i) =>
      scattered.every((b, j) => j <= i || gapBetween(a, b) >= given.corridorWidth + 2),
    ),
  };
}

function linkRules({ rooms, links, steps: { edges, tree, loops } }, given) {
  const keys = (list) => list.map(([a, b]) => Math.min(a, b) * rooms.length + Math.max(a, b));
  const known = new Set(keys(edges));
  const length = tree.reduce((sum, [a, b]) => sum + distance(rooms[a], rooms[b]), 0);
  const joined = new Set([0]);
  for (let size = 0; size < joined.size; ) {
    size = joined.size;
    for (const [a, b] of tree) if (joined.has(a) || joined.has(b)) joined.add(a).add(b);
  }
  return {
    'the tree spans the rooms': tree.length === rooms.length - 1 && joined.size === rooms.length,
    'the tree is the shortest': Math.abs(length - shortestTreeLength(rooms)) < ROUNDING,
    'the share of loops': loops.length === Math.round(given.loops * (edges.length - tree.length)),
    'links are the tree and the loops': keys(links).join() === keys([...tree, ...loops]).join(),
    'links are distinct edges': new Set(keys(links)).size === links.length && keys(links).every((k) => known.has(k)),
  };
}

/** By Prim's method, over all pairs. */
function shortestTreeLength([first, ...rest]) {
  const outside = rest.map((room) => ({ room, away: distance(room, first) }));
  let total = 0;
  while (outside.length > 0) {
    const nearest = outside.reduce((a, b) => (b.away < a.away ? b : a));
    outside.splice(outside.indexOf(nearest), 1);
    total += nearest.away;
    for (const other of outside) other.away = Math.min(other.away, distance(other.room, nearest.room));
  }
  return total;
}

function tileRules({ level, rooms, links, doors, steps }, { corridorWidth }) {
  const { width, height, tiles } = level;
  const cellsOf = (rect, margin = 0) => {
    const cells = [];
    for (let y = rect.y - margin; y < rect.y + rect.height + margin; y++)
      for (let x = rect.x - margin; x < rect.x + rect.width + margin; x++) cells.push(y * width + x);
    return cells;
  };
  const [ROOM, CORRIDOR] = [1, 2];
  const kinds = new Uint8Array(tiles.length);
  for (const run of steps.corridors.flat()) for (const cell of cellsOf(run)) kinds[cell] |= CORRIDOR;
  for (const room of rooms) for (const cell of cellsOf(room)) kinds[cell] |= ROOM;
  const floor = [];
  for (let cell = 0; cell < tiles.length; cell++) if (tiles[cell] === 0) floor.push(cell);

  const openings = rooms.flatMap((room) => cellsOf(room, 1).filter((cell) => kinds[cell] === CORRIDOR));
  const sorted = (cells) => cells.toSorted((a, b) => a - b).join();
  const sides = [1, -1, width, -width];
  const tooWide = cellsOf({ x: 0, y: 0, width: corridorWidth + 1, height: corridorWidth + 1 });
  const joins = (runs, [a, b]) =>
    gapBetween(runs[0], rooms[a]) === 0 &&
    gapBetween(runs.at(-1), rooms[b]) === 0 &&
    runs.every((run, i) => i === 0 || gapBetween(run, runs[i - 1]) <= -corridorWidth);
  return {
    'the floor is the rooms and corridors': kinds.every((kind, cell) => tiles[cell] === (kind ? 0 : 1)),
    'walls all round': floor.every(
      (cell) => cell % width > 0 && cell % width < width - 1 && cell > width && cell < width * (height - 1),
    ),
    'all floor is connected': countReachable(tiles, floor[0], sides) === floor.length,
    'each link has its corridor': links.every((link, i) => joins(steps.corridors[i], link)),
    'runs of the set width': steps.corridors.flat().every((run) => Math.min(run.width, run.height) === corridorWidth),
    'corridors do not widen each other': !floor.some((cell) => tooWide.every((to) => kinds[cell + to] === CORRIDOR)),
    'no corridor goes through a room': !kinds.includes(ROOM | CORRIDOR),
    'every opening is a door': sorted(openings) === sorted(doors.map(({ x, y }) => y * width + x)),
    'a door has a room on one side and a corridor on the other': openings.every((cell) =>
      sides.some((side) => kinds[cell + side] === ROOM && kinds[cell - side] === CORRIDOR),
    ),
  };
}

function countReachable(tiles, first, sides) {
  const closed = tiles.slice();
  const reached = [first];
  closed[first] = 1;
  for (const cell of reached) {
    for (const side of sides) {
      if (closed[cell + side] !== 0) continue;
      closed[cell + side] = 1;
      reached.push(cell + side);
    }
  }
  return reached.length;
}
