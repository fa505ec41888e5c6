// A rewind can bring back a sprite that was destroyed. Snapshots leave out its textures and whatever the renderer holds
// for it, so those are not freed during a fight. They go when the whole game is destroyed.
import type Phaser from 'phaser';
import type { Engine } from './host.js';

type Class = abstract new (...given: never[]) => unknown;

const RENDERER_METHODS = ['deleteTexture', 'deleteFramebuffer', 'deleteBuffer', 'deleteProgram'];

const guardedEngines = new WeakSet<Engine>();
let isKeeping = false;

/** Whether a texture is an image from a file. Any other, such as a text's, comes and goes with a game object. */
export function isImage(texture: Phaser.Textures.Texture | null): boolean {
  const source = texture?.source[0];
  return source !== undefined && !source.isCanvas && !source.isRenderTexture && !source.isGLTexture;
}

/** The renderers, and the classes of their pipelines, buffers and the like. */
export function rendererClasses(namespace: object): Class[] {
  return Object.values(namespace).flatMap((member) => {
    if (typeof member === 'function') return member.prototype ? [member] : [];
    return typeof member === 'object' && member !== null ? rendererClasses(member) : [];
  });
}

/** Runs the game's code, and frees none of those things meanwhile. */
export function keepingResources<Result>(engine: Engine, work: () => Result): Result {
  if (!guardedEngines.has(engine)) guardAll(engine);
  isKeeping = true;
  try {
    return work();
  } finally {
    isKeeping = false;
    // A canvas from the pool could go to a new text while a snapshot still holds the old one.
    (engine.Display.Canvas.CanvasPool as unknown as { pool: unknown[] }).pool.length = 0;
  }
}

function guardAll(engine: Engine): void {
  guardedEngines.add(engine);
  for (const { prototype } of rendererClasses(engine.Renderer)) guard(prototype, 'destroy');
  for (const method of RENDERER_METHODS) guard(engine.Renderer.WebGL.WebGLRenderer.prototype, method);
  const { prototype } = engine.Textures.Texture;
  const { destroy } = prototype;
  prototype.destroy = function (this: Phaser.Textures.Texture) {
    if (isKeeping && isImage(this)) this.manager.removeKey(this.key);
    else destroy.call(this);
  };
}

function guard(prototype: object, method: string): void {
  if (!Object.hasOwn(prototype, method)) return;
  const original = Reflect.get(prototype, method) as (...given: unknown[]) => unknown;
  Reflect.set(prototype, method, function (this: object, ...given: unknown[]) {
    return isKeeping ? this : original.apply(this, given);
  });
}
