// How a host reads, moves and makes Kaplay's game objects.
import type { GameObj, KAPLAYCtx } from 'kaplay';
import { inArgument, refuse } from '../core/index.js';
import type { Engine, FoesOptions } from '../host/index.js';
import { checkAnimationsOf, cssOf, plainColour, type Transforms } from '../host/internal.js';
import { animationsOf } from './graphics.js';
import { anchorOf, isObject, outlineOf } from './walls.js';

type Settings = Pick<FoesOptions<GameObj>, 'animations'> & { z: number; transforms: Transforms<GameObj> };

export const isPaused = (object: GameObj | null): boolean => !!object && (object.paused || isPaused(object.parent));

export function objectEngine(k: KAPLAYCtx, { z, transforms, animations }: Settings): Engine<GameObj> {
  const foes = new Set<GameObj>();
  const plainObjects = new WeakSet<GameObj>();
  /** The areas that foes had before `fit` gave them others. */
  const ownAreas = new WeakMap<GameObj, unknown>();
  return {
    name: 'kaplayFoes',
    positionOf: (object) => transforms.toWorld(object),
    boxOf: (object) => transforms.boxOf(object, outlineOf(object)),
    moveBy: (object, dx, dy) => Object.assign(object, { pos: k.vec2(...transforms.movedBy(object, dx, dy)) }),
    createSprite(kind) {
      const colour = k.color(k.Color.fromHex(cssOf(plainColour(kind))));
      const object = k.add([k.pos(), k.rect(0, 0), k.anchor('center'), colour, k.outline(1), k.z(z), kind]);
      plainObjects.add(object);
      return object;
    },
    destroySprite: (object) => object.destroy(),
    isDestroyed: (object) => !object.exists(),
    isDisabled: isPaused,
    disable: (object) => Object.assign(object, { paused: true }),
    isOnFloor: (hero) => hero.isGrounded?.() ?? false,
    // A foe's `vel` stays 0, or Kaplay would move the foe again. A hero is given only what drag or gravity takes away,
    // because most games never touch `vel`, and he would slide for ever.
    setVelocity(object, vx, vy) {
      if (!object.c('body')) return;
      if (foes.has(object)) object.vel = k.vec2(0);
      else if (object.drag > 0) object.vel = k.vec2(vx, vy);
      else if (k.getGravity() && object.gravityScale) object.vel = k.vec2(object.vel.x, vy);
    },
    checkSprite(object, place, kind) {
      if (!isObject(object)) inArgument.wrong(object, place, 'a Kaplay game object');
      if (!object.exists()) refuse('argument', place, 'it is not in the scene. Give it to add() first.');
      if (!object.c('pos')) refuse('argument', place, 'it has no pos() component.');
      const known = kind !== undefined && !plainObjects.has(object) && animationsOf(k, object);
      if (known) checkAnimationsOf(animations, kind, Object.keys(known), place);
    },
    fit(object, width, height, isCentred) {
      if (plainObjects.has(object)) Object.assign(object, { width, height, radius: Math.min(width, height) / 2 });
      if (!object.c('area')) object.use(k.area(object.renderArea ? {} : { shape: new k.Rect(k.vec2(0), 0, 0) }));
      if (!ownAreas.has(object)) ownAreas.set(object, object.area);
      const box = transforms.fitted(object, outlineOf(object, ownAreas.get(object)), width, height, isCentred);
      if (!box) return;
      const { x, y } = anchorOf(object);
      const shape = new k.Rect(k.vec2(box.left + x * box.width, box.top + y * box.height), box.width, box.height);
      object.area = { ...object.area, shape, offset: k.vec2(0), scale: k.vec2(1) };
    },
    attach(foe) {
      const { sprite: object } = foe;
      const { gravityScale } = object;
      foes.add(object);
      if (object.c('body')) object.gravityScale = 0;
      // Only a jump makes a body forget its platform, which would otherwise carry the foe a second time.
      if (object.isGrounded?.()) object.jump();
      const listeners = [
        object.onDestroy(() => foe.release()),
        // The foe keeps its collision events, but Kaplay does not push it. A static foe still stops the hero.
        object.on('beforePhysicsResolve', (collision) => object.isStatic || collision.preventResolution()),
      ];
      return () => {
        foes.delete(object);
        for (const listener of listeners) listener.cancel();
        if (object.c('body') && gravityScale !== undefined) object.gravityScale = gravityScale;
        if (object.c('area') && ownAreas.has(object)) object.area = ownAreas.get(object);
        ownAreas.delete(object);
      };
    },
  };
}
