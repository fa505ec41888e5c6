// Makes the quarry's Tiled map from a plan in letters.
import { noise } from './picture.mjs';
import { TILE, TILES } from './tiles.mjs';

// `#` is rock, `/` and `\` are steep slopes, and `ab` and `cd` are gentle ones. `H` is a ladder, `=` planks and `^` spikes.
// `@` is the hero, `S` a hound and `F` the flag. The other letters are scenery.
const PLAN = String.raw`
  ##........................................................##
  ##........................................................##
  ##.....................................................F..##
  ##.....................................................!..##
  ##..................................................v..!.o##
  ##..............................................:.##########
  ##..............................................:.##########
  ##..............................................:.##########
  ##..............................................:...########
  ##...................v.o........................:....#######
  ##.........o...v..ab#####\..........S..m..v.....:......#####
  ##===H===##################^^^################..........####
  ##|..H..|#####################################...........###
  ##|..H..|..L............#########...........###...........##
  ##|..H..|.................................................##
  ##|..H..|.................................................##
  ##|..H..|....../##\.......................................##
  ##|..H..|.S.m./####cd.o..................o...v............##
  ########################~~~~~~~~~~~~###############===H===##
  ########################............###############|..H..|##
  ####..L...###....L..##................##....L......|..H..|##
  ##.................................................|..H..|##
  ##...........................v.....................|..H..|##
  ##........................./####\..................|..H..|##
  ##.S..S.o.......@..m...vab#######cd..o.........v...|..H..|##
  #########################################^^^################
  ############################################################
  ############################################################
`
  .trim()
  .split(/\s+/);

const [WIDTH, HEIGHT] = [PLAN[0].length, PLAN.length];
export const COLUMNS = 8;
const NAMES = [...TILES.keys()];
const SLOPES = '/\\abcd';
/** The deck is the only tile of the second tileset. */
const DECK = NAMES.length + 1;
/** Each platform's left side and top, and its move, in tiles. */
const PLATFORMS = [
  { name: 'ferry', left: 32, top: 18, move: [-8, 0] },
  { name: 'lift', left: 46, top: 11, move: [0, -6] },
];

const letterAt = (x, y) => PLAN[Math.min(Math.max(y, 0), HEIGHT - 1)][x] ?? '#';
const isRock = (x, y) => letterAt(x, y) === '#';
const variant = (x, y, count) => Math.floor(noise(x, y) * count);

function groundAt(x, y) {
  const [letter, above] = [letterAt(x, y), letterAt(x, y - 1)];
  if (letter !== '#') return `${SLOPES}H=^`.includes(letter) ? letter : undefined;
  if (SLOPES.includes(above)) return `under ${above}`;
  if (y > HEIGHT - 3 && [-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => isRock(x + dx, y + dy))))
    return `deep ${variant(x, y, 3)}`;
  const sides = [above, letterAt(x + 1, y), letterAt(x, y + 1), letterAt(x - 1, y)];
  const open = sides.reduce((bits, side, i) => bits | (`#${SLOPES}`.includes(side) ? 0 : 1 << i), 0);
  return `rock ${open + 16 * variant(x, y, 2)}`;
}

/** The far wall of the quarry is cut in steps, and the sky shows between its two sides. */
function wallAt(x, y) {
  const gap = 20 - 2 * Math.floor((y - 12) / 2) + variant(y >> 1, x < WIDTH / 2 ? 0 : 1, 2);
  return y > 11 && Math.abs(x + 0.5 - WIDTH / 2) > gap - 3 ? `wall ${variant(x, y, 3)}` : undefined;
}

function sceneryAt(x, y) {
  const letter = letterAt(x, y);
  return 'LF'.includes(letter) ? `${letter} 0` : '|~:!mvo'.includes(letter) ? letter : undefined;
}

function tileLayer(id, name, nameAt) {
  const rows = PLAN.map((row, y) => [...row].map((_, x) => NAMES.indexOf(nameAt(x, y)) + 1).join());
  return ` <layer id="${id}" name="${name}" width="${WIDTH}" height="${HEIGHT}">
  <data encoding="csv">\n${rows.join(',\n')}\n</data>
 </layer>`;
}

function describedTile({ collides, outline, type, frames }, id) {
  const frame = (_, i) => `<frame tileid="${id + i}" duration="140"/>`;
  const parts = [
    collides && '<properties><property name="collides" type="bool" value="true"/></properties>',
    outline && `<objectgroup><object id="1" x="0" y="0"><polygon points="${outline}"/></object></objectgroup>`,
    frames && `<animation>${Array.from({ length: frames }, frame).join('')}</animation>`,
  ].filter(Boolean);
  return parts.length > 0 || type
    ? [`  <tile id="${id}"${type ? ` type="${type}"` : ''}>${parts.join('')}</tile>`]
    : [];
}

const propertiesOf = (values) =>
  `<properties>${Object.entries(values)
    .map(([key, value]) => `<property name="${key}" type="float" value="${value}"/>`)
    .join('')}</properties>`;

const TYPES = { '@': 'Player', S: 'Stalker' };
/** An object's properties set its tunables. With these, a hound does not call the guards down from the terrace above. */
const HOUND = propertiesOf({ sight: 10, earshot: 6 });
const actors = PLAN.flatMap((row, y) =>
  [...row].flatMap((letter, x) =>
    TYPES[letter]
      ? `type="${TYPES[letter]}" x="${(x + 0.5) * TILE}" y="${(y + 1) * TILE}">${letter === 'S' ? HOUND : ''}<point/>`
      : [],
  ),
);
const platforms = PLATFORMS.map(({ name, left, top, move: [x, y] }) => {
  const properties = propertiesOf({ dxTiles: x, dyTiles: y, speed: 3.5, pause: 1 });
  const box = `x="${left * TILE}" y="${top * TILE + 8}" width="${4 * TILE}" height="8"`;
  return `name="${name}" type="MovingPlatform" gid="${DECK}" ${box}>${properties}`;
});
const objects = [...actors, ...platforms].map((rest, i) => `  <object id="${i + 1}" ${rest}</object>`);

export const MAP = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${WIDTH}" height="${HEIGHT}" tilewidth="${TILE}" tileheight="${TILE}" infinite="0" parallaxoriginx="${(WIDTH * TILE) / 2}" parallaxoriginy="${(HEIGHT * TILE) / 2}" backgroundcolor="#352a5c" nextlayerid="8" nextobjectid="${objects.length + 1}">
 <tileset firstgid="1" name="quarry" tilewidth="${TILE}" tileheight="${TILE}" tilecount="${NAMES.length}" columns="${COLUMNS}">
  <image source="art/tiles.png" width="${COLUMNS * TILE}" height="${Math.ceil(NAMES.length / COLUMNS) * TILE}"/>
${[...TILES.values()].flatMap(describedTile).join('\n')}
 </tileset>
 <tileset firstgid="${DECK}" name="deck" tilewidth="${4 * TILE}" tileheight="8" tilecount="1" columns="0">
  <tile id="0"><image source="art/deck.png" width="${4 * TILE}" height="8"/></tile>
 </tileset>
 <imagelayer id="1" name="sky" offsetx="130" offsety="-100" parallaxx="0.1" parallaxy="0.1" repeatx="1"><image source="art/sky.png" width="640" height="640"/></imagelayer>
 <imagelayer id="2" name="far hills" offsety="195" parallaxx="0.25" parallaxy="0.25" repeatx="1"><image source="art/far.png" width="384" height="480"/></imagelayer>
 <imagelayer id="3" name="near hills" offsety="245" parallaxx="0.5" parallaxy="0.5" repeatx="1"><image source="art/near.png" width="384" height="480"/></imagelayer>
${tileLayer(4, 'background', wallAt)}
${tileLayer(5, 'scenery', sceneryAt)}
${tileLayer(6, 'quarry', groundAt)}
 <objectgroup id="7" name="objects">
${objects.join('\n')}
 </objectgroup>
</map>
`;
