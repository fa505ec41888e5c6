import { mix, streamFor } from '../core/index.js';
import type { LiveActor } from './actors/live-actor.js';
import type { Simulation } from './simulation.js';

/** Places and speeds count as the same to within a 256th of a tile. */
const FINENESS = 256;
const TWO_TO_32 = 0x1_0000_0000;

/** 53 bits that are equal for moments with the same future, however they were reached. */
export function stateKeyOf(world: Simulation, context: number): number {
  let [low, high] = [0, 0];
  const add = (value: number): void => {
    low = mix(low ^ value ^ mix(value / TWO_TO_32));
    high = mix(high + low);
  };
  const addFinely = (value: number): void => add(Math.round(value * FINENESS));
  const addMemory = (memory: object): void => {
    for (const value of Object.values(memory)) {
      if (typeof value === 'number' || typeof value === 'boolean') addFinely(Number(value));
      else add(streamFor(JSON.stringify(value)));
    }
  };
  const addActor = (actor: LiveActor): void => {
    const { brain, extras } = actor;
    for (const value of [
      actor.x,
      actor.y,
      actor.vx,
      actor.vy,
      actor.push,
      actor.side,
      actor.life,
      Number(actor.dodging),
    ])
      addFinely(value);
    if (extras) for (const value of [extras.z, extras.heading.x, extras.heading.y]) addFinely(value);
    if (extras) addMemory(extras.statuses);
    if (!brain) return;
    add(brain.random.state);
    for (const value of brain.program.behaviour.stateKey(brain.cells)) add(value);
    addMemory(brain.memory);
  };
  add(context);
  add(world.buttons.held);
  add(world.random.state);
  addMemory(world.memory);
  addMemory(world.surroundings.tiles);
  for (const actor of world.actors) addActor(actor);
  for (const { x, y } of world.physics?.view() ?? []) addFinely(x + y * FINENESS);
  return (high >>> 11) * TWO_TO_32 + (low >>> 0);
}
