// What a patroller's brain holds, without its body.
import { bytesHeld } from '../harness.mjs';
import { kindsOf, sizeOf } from '../patrol/crowd.mjs';
import { Body, KINDS } from '../patrol/rules.mjs';

export default async ({ quick }) => {
  const bodies = Array.from({ length: sizeOf(quick) }, (_, i) => new Body(i));
  const alive = [];
  const bytesOf = (kinds) => {
    const spawnAll = () => {
      const brains = bodies.map((body, i) => kinds[i % KINDS].spawn(body, i));
      for (let tick = 0; tick < 60; tick++) kinds[0].tickAll(brains);
      alive.push(brains);
    };
    // The first crowd pays for the compiled code.
    spawnAll();
    const before = bytesHeld();
    spawnAll();
    return (bytesHeld() - before) / bodies.length;
  };
  const [ours, yuka] = [bytesOf(await kindsOf('machine')), bytesOf(await kindsOf('yuka'))];
  return { rows: [{ 'bytes a brain': ours, "Yuka's": yuka, share: ours / yuka, aim: 'under 0.33' }] };
};
