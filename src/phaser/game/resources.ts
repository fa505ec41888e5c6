// A rewind can bring back a sprite that was destroyed. Snapshots leave out the sprite's textures and whatever the
// renderer holds for it, so those resources are not freed during a fight. They are freed when the whole game is
// destroyed.
import type Phaser from 'phaser';
import type { PhaserModule } from './host.js';

type Class = abstract new (...given: never[]) => unknown;

const RENDERER_METHODS = ['deleteTexture', 'deleteFramebuffer', 'deleteBuffer', 'deleteProgram'];

const patchedModules = new WeakSet<PhaserModule>();
let isKeeping = false;

/**
 * Whether a texture is an image from a file. Any other texture, such as that of a text, is made and destroyed with its
 * game object.
 */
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

/** Runs the game's code. While it runs, Phaser frees no images and none of the renderer's resources. */
export function keepingResources<Result>(phaser: PhaserModule, work: () => Result): Result {
  if (!patchedModules.has(phaser)) patchDestructors(phaser);
  isKeeping = true;
  try {
    return work();
  } finally {
    isKeeping = false;
    // A canvas from the pool could go to a new text while a snapshot still holds the old one.
    (phaser.Display.Canvas.CanvasPool as unknown as { pool: unknown[] }).pool.length = 0;
  }
}

function patchDestructors(phaser: PhaserModule): void {
  patchedModules.add(phaser);
  for (const { prototype } of rendererClasses(phaser.Renderer)) skipWhileKeeping(prototype, 'destroy');
  for (const method of RENDERER_METHODS) skipWhileKeeping(phaser.Renderer.WebGL.WebGLRenderer.prototype, method);
  const { prototype } = phaser.Textures.Texture;
  const { destroy } = prototype;
  prototype.destroy = function (this: Phaser.Textures.Texture) {
    if (isKeeping && isImage(this)) this.manager.removeKey(this.key);
    else destroy.call(this);
  };
}

function skipWhileKeeping(prototype: object, method: string): void {
  if (!Object.hasOwn(prototype, method)) return;
  const original = Reflect.get(prototype, method) as (...given: unknown[]) => unknown;
  Reflect.set(prototype, method, function (this: object, ...given: unknown[]) {
    return isKeeping ? this : original.apply(this, given);
  });
}
