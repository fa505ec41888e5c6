import type { ActorView, PropView, View } from 'foekit/world';

/** In tiles. What goes further in a tick was put there, and did not pass through the places between. */
const LONGEST_MOVE = 4;

/** The world as it is between two steps. */
export function viewBetween(before: View, latest: View, blend: number): View {
  const actors = new Map(before.actors.map((actor) => [actor.id, actor]));
  const props = new Map(before.props.map((prop) => [prop.id, prop]));
  return {
    ...latest,
    props: latest.props.map((prop) => propBetween(props.get(prop.id), prop, blend)),
    actors: latest.actors.map((actor) => actorBetween(actors.get(actor.id), actor, blend)),
  };
}

function propBetween(from: PropView | undefined, to: PropView, blend: number): PropView {
  if (!from || to.asleep) return to;
  const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
  return {
    ...to,
    x: from.x + (to.x - from.x) * blend,
    y: from.y + (to.y - from.y) * blend,
    angle: from.angle + turn * blend,
  };
}

function actorBetween(from: ActorView | undefined, to: ActorView, blend: number): ActorView {
  if (!from || Math.hypot(from.x - to.x, from.y - to.y) > LONGEST_MOVE) return to;
  const dx = (from.x - to.x) * (1 - blend);
  const dy = (from.y - to.y) * (1 - blend);
  return {
    ...to,
    x: to.x + dx,
    y: to.y + dy,
    z: to.z + (from.z - to.z) * (1 - blend),
    clips: to.clips.map((clip, i) => {
      const was = from.clips[i];
      return was?.name === clip.name && was.time <= clip.time
        ? { ...clip, time: was.time + (clip.time - was.time) * blend }
        : clip;
    }),
    hurtbox: to.hurtbox && { ...to.hurtbox, left: to.hurtbox.left + dx, top: to.hurtbox.top + dy },
    hitboxes: to.hitboxes.map((box) => ({ ...box, left: box.left + dx, top: box.top + dy })),
  };
}
