import { patrollerClips } from 'foekit/bestiary';
import { readSheet } from 'foekit/formats';
import { patrol } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { FrameChooser } from '../../playground/art/frame-choice.js';
import { readKindSheet } from '../../src/formats/art/index.js';

const standing = {
  ...(await patrol.start()).view().actors[0],
  id: 0,
  facing: 1,
  clips: [],
  states: [],
  onFloor: true,
};

/** An atlas with four frames for each name. */
function atlasOf(names) {
  const frame = { x: 0, y: 0, w: 8, h: 8 };
  const frames = names.split(' ').flatMap((name) => [0, 1, 2, 3].map((i) => ({ filename: `${name}.${i}`, frame })));
  return { frames, meta: { image: 'a.png' } };
}

/** The name of the frame that is shown, after a minus sign if it is mirrored. */
function shown(names, changes, { clips = {}, isTopDown = false, ...options } = {}) {
  const art = readKindSheet({ data: atlasOf(names), ...options }, clips);
  const actor = { ...standing, ...changes };
  const { picture, flip } = new FrameChooser(art, { name: 'imp', clips }).choose(
    actor,
    { seconds: 0, isTopDown },
    { since: 0 },
  );
  return (flip < 0 ? '-' : '') + art.frames[picture].name;
}

const USUAL = 'Idle Walk Run Jump Fall Climb Attack1 Take_Hit Death';
const playing = (...pairs) => ({ clips: pairs.map(([name, time, frame = 0]) => ({ name, time, frame })) });

test.each([
  [{}, 'Idle.0'],
  [{ facing: -1, vx: -2 }, '-Walk.0'],
  [{ vx: 8, ...playing(['chase', 5]) }, 'Run.0'],
  [{ onFloor: false, vy: -3 }, 'Jump.0'],
  [{ onFloor: false, vy: 3 }, 'Fall.0'],
  [{ onFloor: false, climbing: true, x: 0, y: 0.5 }, 'Climb.1'],
  [{ staggered: true, vx: 8 }, 'Take_Hit.0'],
  [{ health: 0, ...playing(['slain', 9]) }, 'Death.3'],
  [{ telegraph: 'pounce', ...playing(['crouch', 0.25]) }, 'Attack1.0'],
  [{ attack: 'slash', ...playing(['run', 3], ['slashAhead', 0.25]) }, 'Attack1.2'],
  [playing(['stand', 0.55], ['ready', 0.55]), 'Idle.1'],
])('a kind with no clips, as %j, shows %s', (actor, wanted) => expect(shown(USUAL, actor)).toBe(wanted));

test("a state's own name comes first, and the user can map any name", () => {
  const crouching = { telegraph: 'pounce', ...playing(['crouch', 0.15]) };
  expect(shown('rat_idle imp_idle imp_attack imp_wind_up', crouching)).toBe('imp_wind_up.1');
  expect(shown('rat_idle imp_idle', {})).toBe('imp_idle.0');
  expect(shown('idle windup Crouch', crouching)).toBe('Crouch.1');
  expect(shown('idle windup duck', crouching, { tags: { crouch: 'duck' } })).toBe('duck.1');
  expect(shown('idle gallop', { vx: 9 }, { tags: { run: 'gallop' }, facing: -1 })).toBe('-gallop.0');
  expect(shown('idle bow_ready', playing(['stand', 0], ['ready', 0]))).toBe('idle.0');
  expect(() => shown('idle', {}, { tags: { run: 'idel' } })).toThrow('tags.run: no tag "idel"');
  expect(() => readKindSheet('./imp.json', {})).toThrow('give the JSON itself');
});

test('from above, a tag is chosen by its direction', () => {
  const looking = (x, y) =>
    shown('walk_down walk_right walk_up', { vy: 2, gaze: { x, y }, facing: x < 0 ? -1 : 1 }, { isTopDown: true });
  expect([looking(1, 0), looking(-1, 0), looking(-0.1, -1), looking(0, 1)]).toEqual([
    'walk_right.0',
    '-walk_right.0',
    'walk_up.0',
    'walk_down.0',
  ]);
});

test("a clip from the sheet shows the simulation's frame, and any other clip sets the pace of its tag", () => {
  const { clips } = readSheet(atlasOf('idle stab'), { fps: 1 });
  expect(shown('idle stab', playing(['lunge', 0, 2]), { clips: { lunge: clips.stab } })).toBe('stab.2');
  expect(shown('stab idle', playing(['lunge', 0, 2]), { clips: { lunge: clips.stab } })).toBe('stab.2');
  const late = { attack: 'blow', ...playing(['attack', patrollerClips.attack.seconds * 0.6]) };
  expect(shown('idle attack', late, { clips: patrollerClips })).toBe('attack.2');
});
