import { generateDungeon } from 'foekit/dungeon';
import { distanceField } from 'foekit/nav';
import ROT from 'rot-js';
import { contest } from '../harness.mjs';

const ROOMS = 200;
const SIDES = [4, 10];
const MEAN_AREA = 47;
/** Twice Uniform's default, which is faster. Much denser, and it runs out of places for rooms. */
const DUG_SHARE = 0.2;

/** Uniform stops at a share of the map, and not at a count, so its map is the size at which that is some 200 rooms. */
function uniform(seed) {
  const side = Math.round(Math.sqrt((ROOMS * MEAN_AREA) / DUG_SHARE));
  const tiles = new Uint8Array(side * side);
  ROT.RNG.setSeed(seed);
  const options = { roomWidth: SIDES, roomHeight: SIDES, roomDugPercentage: DUG_SHARE, timeLimit: Infinity };
  const map = new ROT.Map.Uniform(side, side, options).create((x, y, wall) => (tiles[y * side + x] = wall));
  const rooms = map.getRooms().map((room) => ({ x: room.getLeft(), y: room.getTop() }));
  return { level: { name: 'uniform', width: side, height: side, tiles, spawns: [] }, rooms };
}

function isWhole({ level, rooms }) {
  const field = distanceField(level, [rooms[0]], { diagonal: false });
  return rooms.length === ROOMS && rooms.every((room) => field.distanceAt(room) < Infinity);
}

function builder(name, seeds, generate) {
  let whole;
  return {
    name,
    count: seeds.length,
    run() {
      for (const seed of seeds) generate(seed);
    },
    outcome() {
      whole ??= seeds.filter((seed) => isWhole(generate(seed))).length;
      return { 'connected dungeons of 200 rooms': whole };
    },
  };
}

export default ({ quick }) => {
  // Uniform is given the first seeds that make exactly 200 rooms.
  const seeds = [];
  for (let seed = 1; seeds.length < (quick ? 1 : 10); seed++)
    if (uniform(seed).rooms.length === ROOMS) seeds.push(seed);
  const [minSide, maxSide] = SIDES;
  const ours = builder('foekit', seeds, (seed) => generateDungeon({ seed, rooms: ROOMS, minSide, maxSide }));
  return contest({ per: 'a dungeon', aim: 2, ours, peers: [builder('rot-js', seeds, uniform)], quick });
};
