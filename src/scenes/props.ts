import { type PropKind, prop } from 'foekit/physics';

export const crate: PropKind = prop({ name: 'crate', width: 2, height: 2, pickable: true, damage: 1 });

export const block: PropKind = prop({ name: 'block', width: 2, height: 2, mode: 'static', breaks: {} });

export const ball: PropKind = prop({
  name: 'ball',
  radius: 0.47,
  bounce: 1,
  friction: 0,
  drag: 0,
  lifetime: 6,
  damage: 1,
});
