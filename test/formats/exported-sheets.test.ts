// Sheets as Aseprite's command line and TexturePacker write them.
import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { readAseprite, readSheet } from 'foekit/formats';
import { check } from 'foekit/lab';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';

/** A sprite's `tags` are in Aseprite's order. A frame in `empty` has no pixels on any layer. */
function sprite(title, frames, tags, { empty = [], layers = ['Layer 1'] } = {}) {
  return { title, frames, empty, layers, tags: Object.entries(tags).map(([name, [from, to]]) => ({ name, from, to })) };
}

const upTo = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
/** No two frames of the sprites here are equally long, so a clip's durations show which frames it has. */
const msOf = ({ title }, frame) => 100 * title.length + frame;

/** Makes the JSON that Aseprite writes for some sprites, under the rules by which it names and lists frames. */
function exported(sprites, flags = {}) {
  const { format, tagFormat = '{tag}', splitTags, splitLayers, ignoreEmpty, tag: onlyTag, range, listLayers } = flags;
  const fill = (text, parts) =>
    text.replace(/\{([a-z]+)(\d*)\}/g, (_, key, base) =>
      base ? String(parts[key] + Number(base)).padStart(base.length, '0') : parts[key],
    );
  const frames = [];
  for (const each of sprites) {
    const { title, tags } = each;
    for (const tag of splitTags ? tags : [tags.find(({ name }) => name === onlyTag)]) {
      for (const layer of splitLayers ? each.layers : ['']) {
        const chosen = upTo(...(range ?? [tag?.from ?? 0, tag?.to ?? each.frames - 1]));
        const usual = `{title}${layer && ' ({layer})'}${tag ? ' #{tag}' : ''}${chosen.length > 1 ? ' {frame}' : ''}.aseprite`;
        chosen.forEach((frame, place) => {
          if (ignoreEmpty && each.empty.includes(frame)) return;
          const around = tags.filter(({ from, to }) => from <= frame && frame <= to);
          const inner = tag ?? around.sort((a, b) => a.to - a.from - (b.to - b.from))[0];
          const duration = msOf(each, frame);
          const parts = { title, layer, duration, tag: inner?.name ?? '', frame: place };
          const filename = fill(format ?? usual, { ...parts, tagframe: inner ? frame - inner.from : place });
          const sourceSize = { w: 32, h: 32 };
          frames.push({ filename, duration, sourceSize, frame: { x: 32 * frames.length, y: 0, ...sourceSize } });
        });
      }
    }
  }
  const frameTags = sprites.flatMap(({ title, tags }) =>
    tags.map((tag) => ({ ...tag, name: fill(tagFormat, { title, tag: tag.name }) })),
  );
  const layers = listLayers ? sprites.flatMap((each) => each.layers.map((name) => ({ name }))) : [];
  return { frames, meta: { frameTags, layers } };
}

const asHashText = ({ frames, meta }) =>
  `{"frames":{${frames.map(({ filename, ...rest }) => `"${filename}":${JSON.stringify(rest)}`)}},"meta":${JSON.stringify(meta)}}`;
const durationsOf = (sheet, { clips }) =>
  Object.fromEntries(
    Object.entries(clips).map(([name, clip]) => [name, clip.pictures.map((i) => sheet.frames[i].duration)]),
  );
const warningsOf = ({ clips }) => Object.values(clips)[0].source.warnings.map(({ message }) => message);

const layers = ['body', 'Layer 2'];
const ogre = sprite(
  'ogre',
  14,
  { attack: [0, 4], windup: [0, 1], idle: [6, 7], attack2: [8, 8], 'attack 3': [10, 12] },
  { empty: [5, 9], layers },
);
const bat = sprite('bat', 5, { fly: [0, 2], dive: [3, 4] }, { layers });
const walker = sprite('walk 2', 7, { turn: [1, 2], walk: [3, 5] }, { empty: [0], layers });

describe.each([
  undefined,
  '{title} ({layer}) #{tag} {tagframe}.aseprite',
  '{title}_{layer}_{tag}_{tagframe}',
  '{title}/{tag}/{layer}/{tagframe001}.png',
  '{frame} {title} {tag} {layer}',
  '{title}-{layer}-{tag}-{frame}-{duration}',
])('with --filename-format %s', (format) => {
  test.each([[[ogre]], [[walker]], [[bat, ogre]], [[ogre, bat]]])('each tag gets its own frames: %#', (sprites) => {
    for (const bits of upTo(0, 15)) {
      const [splitTags, splitLayers, ignoreEmpty, namesTags] = [1, 2, 4, 8].map((bit) => (bits & bit) > 0);
      const tagFormat = namesTags && !format ? '{title}_{tag}' : '{tag}';
      const flags = { format, splitTags, splitLayers, ignoreEmpty, tagFormat, listLayers: format !== undefined };
      const sheet = exported(sprites, flags);
      const wanted = sprites.flatMap((each) =>
        each.tags.map(({ name, from, to }) => [
          tagFormat === '{tag}' ? name : `${each.title}_${name}`,
          upTo(from, to).map((frame) => msOf(each, frame)),
        ]),
      );
      for (const source of [sheet, asHashText(sheet)]) {
        const read = readAseprite(source);
        expect(durationsOf(sheet, read), JSON.stringify(flags)).toEqual(Object.fromEntries(wanted));
        expect(warningsOf(read), JSON.stringify(flags)).toEqual([]);
        for (const { pictures } of Object.values(read.clips))
          expect(read.frames[pictures[0]].layers, JSON.stringify(flags)).toHaveLength(Number(splitLayers));
      }
    }
  });
});

test.each(['{frame}', '{frame1}', '{title}{frame0001}', '{tag}{tagframe}', '{tag}', '{title}', '{tagframe}'])(
  'whatever the flags, names such as %s give the right frames, a warning or a refusal',
  (format) => {
    const outcomes = new Set();
    for (const sprites of [[ogre], [bat], [walker], [bat, ogre]]) {
      for (const bits of upTo(0, 7)) {
        const [splitTags, splitLayers, ignoreEmpty] = [1, 2, 4].map((bit) => (bits & bit) > 0);
        const sheet = exported(sprites, { format, splitTags, splitLayers, ignoreEmpty });
        let read;
        try {
          read = readAseprite(sheet);
        } catch (error) {
          expect(error.message).toMatch(/Frames were left out.*Export every frame/);
          continue;
        }
        outcomes.add(warningsOf(read).length > 0 ? 'warned' : 'right');
        if (warningsOf(read).length > 0) continue;
        const wanted = sprites.flatMap((each) =>
          each.tags.map(({ name, from, to }) => [name, upTo(from, to).map((frame) => msOf(each, frame))]),
        );
        expect(durationsOf(sheet, read), `${sprites.map(({ title }) => title)} ${bits}`).toEqual(
          Object.fromEntries(wanted),
        );
      }
    }
    expect(outcomes).toContain(format === '{title}' ? 'warned' : 'right');
  },
);

test('an empty frame within a tag is reported, and the frames after it keep their events and slices', () => {
  const sheet = exported([sprite('imp', 5, { bite: [1, 4] }, { empty: [2] })], { ignoreEmpty: true });
  sheet.meta.slices = [{ name: 'jaw', keys: [{ frame: 3, bounds: { x: 0, y: 0, w: 8, h: 8 } }] }];
  const read = readAseprite(sheet, { keys: 'frame', events: { bite: { vanish: 1, snap: 3 } } });
  expect(durationsOf(sheet, read)).toEqual({ bite: [301, 303, 304] });
  expect(read.clips.bite.hitboxes.jaw.map(Boolean)).toEqual([false, true, false]);
  expect(read.clips.bite.events.map(({ seconds }) => seconds)).toEqual([0.301, 0.604]);
  expect(warningsOf(read)).toEqual([
    expect.stringMatching(/"bite": the sheet lacks 1 of its 4 frames.*--ignore-empty/),
  ]);
});

test('--tag gives that tag and those within it, and --frame-range needs its first frame', () => {
  const one = exported([ogre], { tag: 'attack' });
  expect(durationsOf(one, readAseprite(one))).toEqual({ attack: [400, 401, 402, 403, 404], windup: [400, 401] });
  const later = exported([ogre], { tag: 'idle' });
  expect(durationsOf(later, readAseprite(later))).toEqual({ idle: [406, 407] });
  expect(readAseprite(later).notes[0].message).toMatch(/"attack": none of its frames were exported/);
  const part = exported([ogre], { range: [6, 8] });
  expect(() => readAseprite(part)).toThrow(/--frame-range.*"firstFrame"/);
  expect(durationsOf(part, readAseprite(part, { firstFrame: 6 }))).toEqual({ idle: [406, 407], attack2: [408] });
});

test('sprites that share a tag are told apart by "sprite", and a slice of no known sprite is left out', () => {
  const sheet = exported([sprite('bat', 2, { idle: [0, 1] }), sprite('ogre', 3, { idle: [0, 2] })]);
  sheet.meta.slices = [{ name: 'club', keys: [{ frame: 0, bounds: { x: 0, y: 0, w: 8, h: 8 } }] }];
  expect(warningsOf(readAseprite(sheet)).join()).toMatch(/sprite: "ogre".*"club".*which sprite/);
  expect(readAseprite(sheet).clips.idle.hitboxes).toBeUndefined();
  const read = readAseprite(sheet, { sprite: 'ogre', slices: { club: 'idle' } });
  expect(durationsOf(sheet, read)).toEqual({ idle: [400, 401, 402] });
  expect(read.clips.idle.hitboxes.club.map(Boolean)).toEqual([true, true, true]);
  expect(warningsOf(read)).toEqual([]);
  expect(() => readAseprite(sheet, { sprite: 'imp' })).toThrow('It has "bat", "ogre"');
});

test('without tags, layers play together and sprites get a clip each', () => {
  const layered = exported([sprite('imp', 2, {}, { layers })], { splitLayers: true });
  expect(durationsOf(layered, readAseprite(layered))).toEqual({ default: [300, 301] });
  const two = exported([sprite('imp', 2, {}), sprite('ogre', 2, {})]);
  expect(durationsOf(two, readAseprite(two))).toMatchObject({ imp: [300, 301], ogre: [400, 401] });
});

test('keys that a tool has sorted are put back in order, and frames that shared a name are missed', () => {
  const sheet = exported([sprite('imp', 12, { run: [1, 3] })]);
  sheet.frames.sort((a, b) => (a.filename < b.filename ? -1 : 1));
  expect(durationsOf(sheet, readAseprite(sheet))).toEqual({ run: [301, 302, 303] });
  const collapsed = JSON.parse(asHashText(exported([bat], { format: '{frame}', splitLayers: true })));
  expect(warningsOf(readAseprite(collapsed))).toEqual([expect.stringContaining('--format json-array')]);
});

test('tags that an old release or a script has renumbered are taken as they are', () => {
  const old = exported([sprite('imp', 5, { a: [0, 1], b: [3, 4] }, { empty: [2] })], { ignoreEmpty: true });
  const mended = exported([sprite('imp', 2, { a: [0, 1] }), sprite('ogre', 2, { b: [0, 1] })]);
  for (const { meta } of [old, mended]) Object.assign(meta.frameTags[1], { from: 2, to: 3 });
  old.meta.version = '1.2.25-x64';
  expect(durationsOf(old, readAseprite(old)).b).toEqual([303, 304]);
  expect(durationsOf(mended, readAseprite(mended)).b).toEqual([400, 401]);
});

describe('a slice with one key', () => {
  const sheet = exported([sprite('lancer', 4, { rest: [0, 0], thrust: [1, 3] })]);
  sheet.meta.slices = [{ name: 'lance', keys: [{ frame: 0, bounds: { x: 16, y: 8, w: 16, h: 8 } }] }];
  const openOn = (options) =>
    Object.values(readAseprite(sheet, options).clips).map(
      ({ hitboxes }) => hitboxes?.lance.map((box) => (box ? 1 : 0)).join('') ?? '',
    );

  test.each([
    [undefined, ['1', '111']],
    [true, ['1', '111']],
    ['thrust', ['', '111']],
    [['rest'], ['1', '']],
    [{ thrust: 1 }, ['', '010']],
    [{ rest: true, thrust: [1, 2] }, ['1', '011']],
  ])('is placed by %j', (lance, wanted) => expect(openOn({ slices: lance && { lance } })).toEqual(wanted));

  test.each([
    [{ lanse: 'thrust' }, 'slices: no slice "lanse". Did you mean "lance"?'],
    [{ lance: 'trust' }, 'slices.lance: no tag "trust"'],
    [{ lance: { thrust: 3 } }, 'slices.lance.thrust: expected a whole number from 0 to 2'],
  ])('is not placed by %j', (slices, message) => expect(() => openOn({ slices })).toThrow(message));

  test('is reported by check until it is placed', async () => {
    const brain = brainsFor()({ name: 'lancer' }).machine({ initial: 'thrust', states: { thrust: {} } });
    const found = async (options) => {
      const { thrust } = readAseprite(sheet, { name: 'lancer.json', ...options }).clips;
      const L = creature({ brain, clips: { thrust }, width: 1, height: 2, health: 5 });
      const { findings } = await check(scene({ name: 'yard', level: '@.L\n###', hero, cast: { L } }), { runs: 0 });
      return findings.filter(({ rule }) => rule === 'sheet-warning').map(({ message }) => message);
    };
    expect(await found({})).toEqual([
      expect.stringMatching(/^lancer.json › slice "lance".*every frame of every tag.*"thrust": \[1\]/),
    ]);
    expect(await found({ keys: 'frame' })).toEqual([expect.stringContaining("only on the sprite's first frame")]);
    expect(await found({ slices: { lance: { thrust: 1 } } })).toEqual([]);
    expect(await found({ slices: { lance: true } })).toEqual([]);
  });
});

describe('a TexturePacker atlas', () => {
  const names = [
    'rat/run_10.png',
    'rat/run_8.png',
    'rat/run_9.png',
    'rat/dead.png',
    'bat/Fly (1).png',
    'bat/Fly (2).png',
  ];
  const list = names.map((filename, i) => ({ filename, frame: { x: 16 * i, y: 0, w: 10, h: 12 } }));
  const hash = { frames: Object.fromEntries(list.map(({ filename, frame }) => [filename, { frame }])) };
  const multi = {
    textures: [
      { image: 'a.png', frames: list.slice(0, 2) },
      { image: 'b.png', frames: list.slice(2) },
    ],
  };
  const picturesOf = ({ clips }) =>
    Object.fromEntries(Object.entries(clips).map(([name, clip]) => [name, clip.pictures]));

  test.each([[{ frames: list }], [hash], [JSON.stringify(hash)], [multi]])('is grouped by its names: %#', (atlas) => {
    expect(picturesOf(readSheet(atlas, { fps: 10 }))).toEqual({
      'rat/run': [1, 2, 0],
      'rat/dead': [3],
      'bat/Fly': [4, 5],
    });
    const { clips } = readSheet(atlas, { sprite: 'rat', fps: { run: 12, default: 2 }, once: ['dead'] });
    expect(clips).toMatchObject({ run: { seconds: 0.25, loop: true }, dead: { seconds: 0.5, loop: false } });
    expect(() => readSheet(atlas)).toThrow(/TexturePacker.*fps/);
    expect(() => readSheet(atlas, { fps: { 'rat/run': 5 } })).toThrow('no rate for "rat/dead"');
  });

  test("keeps Pixi's animations, and reports frames that are missing", () => {
    const animations = { flap: [names[5], names[4], names[5]], run: [names[1], 'gone.png'] };
    const read = readSheet({ ...hash, animations }, { fps: 10 });
    expect(picturesOf(read)).toMatchObject({ flap: [5, 4, 5], run: [1], 'rat/dead': [3] });
    expect(warningsOf(read)).toEqual([expect.stringContaining('lacks its frames "gone.png"')]);
    expect(warningsOf(readSheet({ frames: list.slice(0, 2) }, { fps: 10 }))[0]).toContain('go from 8 to 10');
  });

  test('says where its frames are', () => {
    expect(
      readSheet(multi, { fps: 1 })
        .frames.map(({ image }) => image[0])
        .join(''),
    ).toBe('aabbbb');
    const trim = { rotated: true, spriteSourceSize: { x: 3, y: 4, w: 10, h: 12 }, sourceSize: { w: 16, h: 20 } };
    const atlas = { frames: [{ ...list[1], ...trim, pivot: { x: 0.25, y: 1 } }], meta: { image: 'rat.png' } };
    expect(readSheet(atlas, { fps: 1 }).frames).toEqual([
      {
        ...{ name: 'rat/run_8.png', image: 'rat.png', x: 16, y: 0, width: 10, height: 12, rotated: true, layers: [] },
        ...{ offset: { x: 3, y: 4 }, whole: { width: 16, height: 20 }, pivot: { x: 4, y: 20 } },
      },
    ]);
  });
});

test('a huge number in a name is not counted up to', () => {
  const frames = [0, 1e15].map((number) => ({ filename: `imp ${number}.aseprite`, duration: 100 }));
  expect(readAseprite({ frames }).clips.default.pictures).toEqual([0, 1]);
});

test('names that start at 1 may count from 1, or may lack an empty first frame', () => {
  const sheet = exported([sprite('imp', 4, { run: [0, 2] }, { empty: [0] })], { format: '{frame}', ignoreEmpty: true });
  expect(readAseprite(sheet).notes[0].message).toContain('"firstFrame"');
  expect(durationsOf(sheet, readAseprite(sheet, { firstFrame: 1 }))).toEqual({ run: [301, 302] });
  expect(readAseprite(sheet, { firstFrame: 0 }).notes).toEqual([]);
});

describe('names that Aseprite did not make', () => {
  const sheetNamed = (names, frameTags = []) => ({
    frames: names.split('|').map((filename) => ({ filename, duration: 100 })),
    meta: { frameTags },
  });

  test.each([
    'f10|f20|f30|f40|f50',
    'f0|f2|f4|f6|f8',
    '100|101|200|201|202',
    'k3|k4|k0|k1|k2',
    'k (1)|k (2)|k (3)|k (4)|k (5)',
    'k 1.aseprite|k 2.aseprite|k 3.aseprite|k 4.aseprite|k 5.aseprite',
    'idle (1).png|idle (2).png|attack (1).png|attack (2).png|attack (3).png',
    'k (idle) 0|k (idle) 1|k (attack) 0|k (attack) 1|k (attack) 2',
    'idle_2|idle_1|attack_3|attack_2|attack_1',
    'idle|blink|attack|attack|idle',
  ])('leave the tags as they are: %s', (names) => {
    const tags = [
      { name: 'idle', from: 0, to: 1 },
      { name: 'attack', from: 2, to: 4 },
    ];
    const { idle, attack } = readSheet(sheetNamed(names, tags)).clips;
    expect([idle.pictures, attack.pictures]).toEqual([upTo(0, 1), upTo(2, 4)]);
  });

  test.each(['k3|k1|k2', 'k (1)|k (2)|k (3)', 'b0|a0|b1'])('play in turn if there are no tags: %s', (names) => {
    expect(readSheet(sheetNamed(names)).clips.default.pictures).toEqual([0, 1, 2]);
  });
});

test('with --split-tags, a number in the name of a tag is not taken for that of a frame', () => {
  const imp = sprite('imp', 7, { 1: [0, 2], 'attack 2': [4, 4], attack: [5, 6] });
  const sheet = exported([imp], { splitTags: true });
  expect(durationsOf(sheet, readSheet(sheet))).toEqual({ 1: [300, 301, 302], 'attack 2': [304], attack: [305, 306] });
});

test.each([
  ['walk_02_left.png|walk_01_left.png|orc2_dead.png', { walk_left: [1, 0], orc2_dead: [2] }],
  ['rat/01_run.png|rat/02_run.png', { 'rat/run': [0, 1] }],
  ['run_1@2x.png|run_2@2x.png', { 'run@2x': [0, 1] }],
  ['run_0_32x32.png|run_1_32x32.png', { run_32x32: [0, 1] }],
  ['run_1.psd|run_2.psd', { run: [0, 1] }],
  ['hit1_0.png|hit2_0.png', { hit1: [0], hit2: [1] }],
])("the number of an atlas's frame need not end its name: %s", (names, expected) => {
  const frames = names.split('|').map((filename) => ({ filename, frame: { x: 0, y: 0, w: 1, h: 1 } }));
  const clips = Object.entries(readSheet({ frames }, { fps: 10 }).clips);
  expect(Object.fromEntries(clips.map(([name, { pictures }]) => [name, pictures]))).toEqual(expected);
});
