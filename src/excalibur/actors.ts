// How a host reads, moves and makes Excalibur's actors.
import * as ex from 'excalibur';
import { inArgument, refuse } from '../core/index.js';
import type { Engine, FoesOptions } from '../host/index.js';
import { checkAnimationsOf, cornersOf, plainColour } from '../host/internal.js';
import type { Point } from '../level/index.js';
import { plainGraphic } from './graphics.js';
import { polygonsOf, transforms } from './walls.js';

type Settings = Pick<FoesOptions<ex.Actor>, 'animations'> & { z: number; drawn: Map<string, ex.Graphic> };

const colliderOf = (actor: ex.Actor): Point[] => polygonsOf(actor.collider.get(), actor.scale).flat();
const orGraphic = (points: Point[], actor: ex.Actor) => (points[0] ? points : cornersOf(actor.graphics.localBounds));

function restoreCollider({ collider: component }: ex.Actor, collider: ex.Collider | null | undefined): void {
  // Excalibur disconnects a replaced collider in two stages, even if it is in use again. So those stages are run first.
  component.processColliderRemoval();
  component.processColliderRemoval();
  // Before Excalibur 1.0, `use` was called `set`.
  const use = component.use ?? (component as { set?: typeof component.use }).set;
  if (collider) use.call(component, collider);
  else component.clear();
}

export function actorEngine(scene: ex.Scene, { z, drawn, animations }: Settings): Engine<ex.Actor> {
  const foes = new Set<ex.Actor>();
  const plainActors = new WeakSet<ex.Actor>();
  /** The collider that `fit` made for an actor, and the one that it replaced, with its corners. */
  const fitted = new WeakMap<ex.Actor, { collider: ex.PolygonCollider; replaced?: ex.Collider | null; own: Point[] }>();
  return {
    name: 'excaliburFoes',
    positionOf: (actor) => transforms.toWorld(actor.transform.get()),
    boxOf: (actor) => transforms.boxOf(actor.transform.get(), orGraphic(colliderOf(actor), actor)),
    moveBy: (actor, dx, dy) => actor.pos.setTo(...transforms.movedBy(actor.transform.get(), dx, dy)),
    createSprite(kind) {
      const actor = new ex.Actor({ name: kind, z });
      plainActors.add(actor);
      scene.add(actor);
      return actor;
    },
    destroySprite: (actor) => actor.kill(),
    // A hero may be in several scenes at once, but a foe that is taken to another scene has left the fight.
    isDestroyed: (actor) => !actor.isActive || (foes.has(actor) && (actor.scene ?? scene) !== scene),
    // A hero whose `vel` is 0 may still be moved through `pos`. A foe's stays 0, or Excalibur would move the foe again.
    velocityOf: ({ vel }) => (vel.x === 0 && vel.y === 0 ? undefined : vel),
    setVelocity: (actor, vx, vy) => (foes.has(actor) ? actor.vel.setTo(0, 0) : actor.vel.setTo(vx, vy)),
    checkSprite(actor, place, kind) {
      if (!(actor instanceof ex.Actor)) inArgument.wrong(actor, place, 'an Excalibur actor');
      if (!actor.isActive) refuse('argument', place, 'it has been killed. Add it to the scene again first.');
      if (kind === undefined || plainActors.has(actor)) return;
      const check = () => checkAnimationsOf(animations, kind, actor.graphics.getNames(), place);
      // An actor may have its graphics added as it is initialised, on its first frame.
      if (actor.isInitialized || actor.onInitialize === ex.Actor.prototype.onInitialize) check();
      else actor.once('initialize', check);
    },
    fit(actor, width, height, isCentred) {
      if (plainActors.has(actor) && !actor.graphics.current)
        actor.graphics.use(plainGraphic(drawn, plainColour(actor.name), Math.ceil(width), Math.ceil(height)));
      let made = fitted.get(actor);
      if (!made || made.collider !== actor.collider.get()) {
        actor.collider.update();
        made = {
          replaced: actor.collider.get(),
          own: colliderOf(actor),
          collider: actor.collider.useBoxCollider(width, height),
        };
        fitted.set(actor, made);
      }
      const box = transforms.fitted(actor.transform.get(), orGraphic(made.own, actor), width, height, isCentred);
      if (!box) return;
      // The collider is changed and not replaced, because a new one would start its collisions again.
      const middle = ex.vec(box.left + box.width / 2, box.top + box.height / 2);
      made.collider.points = cornersOf(box).map(({ x, y }) => ex.vec(x, y).sub(middle));
      made.collider.offset = middle.scale(actor.scale);
    },
    attach(foe) {
      const { sprite: actor } = foe;
      foes.add(actor);
      if (!actor.scene && !actor.parent) scene.add(actor);
      // A passive actor has collision events, but Excalibur neither pulls it down nor pushes it.
      const wasActive = actor.body.collisionType === ex.CollisionType.Active;
      if (wasActive) actor.body.collisionType = ex.CollisionType.Passive;
      const killing = actor.on('kill', () => foe.release());
      return () => {
        killing.close();
        foes.delete(actor);
        if (wasActive) actor.body.collisionType = ex.CollisionType.Active;
        const made = fitted.get(actor);
        fitted.delete(actor);
        if (made && made.collider === actor.collider.get()) restoreCollider(actor, made.replaced);
      };
    },
  };
}
