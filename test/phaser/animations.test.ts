import { frameAt } from 'foekit/level';
import { animationClip } from 'foekit/phaser';
import { describe, expect, test } from 'vitest';
import { showAnimation } from '../../src/phaser/animations.ts';
import { Phaser, room, stage } from './game.js';

/** The frames take turns between two textures. */
function framesOf(scene, durations) {
  return durations.map((duration, frame) => {
    const key = frame % 2 ? '__WHITE' : '__DEFAULT';
    scene.textures.get(key).add(`frame ${frame}`, 0, 0, 0, 2 + frame, 2);
    return { key, frame: `frame ${frame}`, duration };
  });
}

const OPTIONS = [false, true].flatMap((yoyo) =>
  [0, 2, -1].flatMap((repeat) => [0, 70].map((repeatDelay) => ({ yoyo, repeat, repeatDelay }))),
);

describe.each([
  ['frames of one length', [0, 0, 0, 0], { frameRate: 20 }],
  ['frames with durations', [30, 0, 120], { frameRate: 25 }],
  ['a whole duration', [0, 0], { duration: 180 }],
  ['one frame', [0], { frameRate: 10 }],
])('%s', (_name, durations, speed) => {
  test('a sprite and a clip show what Phaser itself would, with any yoyo, repeat and delay', async () => {
    const { scene, spriteAt } = await stage(room(5, 3));
    const frames = framesOf(scene, durations);
    for (const [i, options] of OPTIONS.entries()) {
      // Phaser's yoyo of one frame repeats on a beat of its own, but there is nothing else to show.
      if (options.yoyo && frames.length === 1) continue;
      const config = { key: `animation ${i}`, frames, ...speed, ...options };
      const animation = scene.anims.create(config);
      const clip = animationClip(animation);
      const [played, shown] = [spriteAt(0, 0).play(config.key), spriteAt(0, 0)];
      let end = Infinity;
      played.on('animationcomplete', () => {
        end = milliseconds;
      });
      let milliseconds = 0;
      for (; milliseconds < 2500; played.anims.update(0, 10)) {
        const time = milliseconds / 1000;
        showAnimation(shown, { name: config.key, time, isMirrored: false });
        const expected = { options, time, frame: played.frame.name };
        expect({ options, time, frame: shown.frame.name }).toEqual(expected);
        expect({ options, time, frame: `frame ${clip.pictures[frameAt(clip, time)]}` }).toEqual(expected);
        expect(shown.texture).toBe(played.texture);
        milliseconds += 10;
      }
      expect(clip.events.find(({ name }) => name === 'clipEnd')?.seconds ?? Infinity).toBe(end / 1000);
      // A frame's duration had another meaning before Phaser 3.80.
      if (Phaser.VERSION !== '3.60.0' || durations.every((duration) => duration === 0))
        expect(animationClip(config)).toEqual(clip);
    }
  });
});

test('events and hitboxes take effect each time that their frame is shown, but a wait sends no event', () => {
  const box = { x: 1, y: 0, width: 1, height: 1 };
  const clip = animationClip(
    { frames: [{}, {}, {}], frameRate: 10, yoyo: true, repeat: 1, repeatDelay: 100 },
    { events: { start: 0, step: [1] }, hitboxes: { blade: [null, null, box] } },
  );
  expect(clip.pictures).toEqual([0, 1, 2, 1, 0, 0, 1, 2, 1, 0]);
  const timesOf = (event) => clip.events.filter(({ name }) => name === event).map(({ seconds }) => seconds);
  expect(timesOf('start')).toEqual([0, 0.6, 1]);
  expect(timesOf('step')).toEqual([0.1, 0.3, 0.7, 0.9]);
  expect(clip.hitboxes.blade).toEqual(clip.pictures.map((picture) => (picture === 2 ? box : null)));
});

test.each([
  [undefined, {}, /animationClip: expected a Phaser animation/],
  [{ key: 'walk', frames: [] }, {}, /"walk": the animation has no frames/],
  [{ key: 'walk', frames: 'sheet' }, {}, /"walk" › frames/],
  [{ frames: [{}], frameRate: 0 }, {}, /frameRate/],
  [{ frames: [{}], repeat: 1e9 }, {}, /over 10000 frames/],
  [{ frames: [{}, {}], yoyo: true }, { events: { blow: 2 } }, /the frame of "blow"/],
  [{ frames: [{}, {}] }, { hitboxes: { blade: [null] } }, /hitboxes.blade: expected a box or null for each of 2/],
  [{ frames: [{}] }, { event: {} }, /event/],
])('a bad animation is refused: %j %j', (animation, options, message) => {
  expect(() => animationClip(animation, options)).toThrow(message);
});
