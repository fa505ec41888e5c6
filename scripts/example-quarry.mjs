// Draws the art of the quarry example, and writes its Tiled map.
import { mkdirSync, writeFileSync } from 'node:fs';
import { COLUMNS, MAP } from './quarry/map.mjs';
import { sheetOf } from './quarry/picture.mjs';
import { SHEETS } from './quarry/sprites.mjs';
import { deck, mesas, sky, TILES } from './quarry/tiles.mjs';
import { inRoot, runTool } from './tools.mjs';

const folder = inRoot('examples/quarry');
mkdirSync(`${folder}/art`, { recursive: true });

const tiles = [...TILES.values()].map(({ picture }) => picture);
sheetOf(tiles, COLUMNS).save(`${folder}/art/tiles.png`);
deck().save(`${folder}/art/deck.png`);
sky().save(`${folder}/art/sky.png`);
mesas(0xa8566f, 0xd47a72, 1).save(`${folder}/art/far.png`);
mesas(0x6d3f62, 0x8f4f68, 2.3).save(`${folder}/art/near.png`);
writeFileSync(`${folder}/quarry.tmx`, MAP);

for (const { name, picture, data } of SHEETS) {
  picture.save(`${folder}/art/${name}.png`);
  writeFileSync(`${folder}/art/${name}.json`, JSON.stringify(data));
}
runTool('@biomejs/biome', 'biome', ['format', '--write', `${folder}/art`]);
