export { parseMovingAiMap } from './moving-ai.js';
export { tilesetImage } from './tile-art.js';
export { type MapObject, type TiledMapOptions, toTiledMap } from './tiled-writer.js';
