import { Bat, type Cave, Ogre } from './cave.js';
import { type Box, MAP, TILE } from './engine.js';

const SCALE = 2;
const COLOURS: Readonly<Record<string, string>> = {
  knight: '#7fc8f8',
  ogre: '#6a994e',
  bat: '#a78bdb',
  shockwave: '#f9a03f',
};
const WARNING = '#ffe45e';

let canvas: HTMLCanvasElement | undefined;

/** Draws the cave on a canvas, which it adds to the page the first time. */
export function draw({ entities, knight }: Cave): void {
  canvas ??= document.body.appendChild(
    Object.assign(document.createElement('canvas'), {
      width: MAP[0].length * TILE * SCALE,
      height: MAP.length * TILE * SCALE,
    }),
  );
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const fill = (colour: string, { x, y, width, height }: Box): void => {
    context.fillStyle = colour;
    context.fillRect(x * SCALE, y * SCALE, width * SCALE, height * SCALE);
  };
  for (const [row, tiles] of MAP.entries())
    for (const [column, tile] of [...tiles].entries())
      fill(tile === '#' ? '#4a4458' : '#1c1a24', { x: column * TILE, y: row * TILE, width: TILE, height: TILE });
  for (const entity of entities) {
    const isWarning = entity instanceof Bat ? entity.brain.telegraph : entity instanceof Ogre && entity.telegraph;
    fill(isWarning ? WARNING : COLOURS[entity.kind], entity);
    if (entity === knight || entity instanceof Ogre)
      fill('#e5484d', { x: entity.middle - entity.health, y: entity.y - 5, width: 2 * entity.health, height: 2 });
  }
  if (knight.attack) fill('#ffffff80', knight.sword);
}
