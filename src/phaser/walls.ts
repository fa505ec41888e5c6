// Presents a Phaser game's static groups, bodies and rectangles as walls.
import type * as Phaser from 'phaser';
import { inArgument, listOf } from '../core/index.js';
import type { Wall } from '../host/index.js';
import type { WallSource, WallSources } from './api.js';

type AnyBody = Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody;

/** Returns a function that lists the walls as they are now. A group's members may come and go. */
export function wallReader(given: WallSources | (() => WallSources)): () => Wall[] {
  return () => listOf(typeof given === 'function' ? given() : given).flatMap(wallsOf);
}

function wallsOf(source: WallSource): Wall[] {
  if (typeof source !== 'object' || source === null)
    return inArgument.wrong(source, 'arcadeFoes › walls', 'a group, an object with an Arcade body, or a rectangle');
  // A destroyed group has no children, and a destroyed game object has no scene.
  if ('getChildren' in source) return source.children ? source.getChildren().flatMap(wallsOf) : [];
  if (!('body' in source)) return [source];
  if (!source.scene) return [];
  const body = source.body as AnyBody | null;
  if (!body) return inArgument.wrong(source, 'arcadeFoes › walls', 'an object with an Arcade body');
  const { x: left, y: top, width, height, enable, checkCollision: sides } = body;
  const oneWay = !(sides.left || sides.right || sides.down);
  return enable && !sides.none && (sides.up || !oneWay) ? [{ left, top, width, height, oneWay }] : [];
}
