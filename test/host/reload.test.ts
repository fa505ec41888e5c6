import { brainsFor } from 'foekit';
import { hero, huntress, orrery } from 'foekit/bestiary';
import { pattern } from 'foekit/body';
import { hostFoes, reloadFoes } from 'foekit/host';
import { clip } from 'foekit/level';
import { creature, projectile } from 'foekit/world';
import { expect, test } from 'vitest';
import { BrainListSource } from '../../src/inspector/sources/brain-list-source.js';

const spriteAt = (x) => ({ x, y: 288, width: 32, height: 32 });

function startGame() {
  const hits = [];
  const engine = {
    positionOf: (sprite) => sprite,
    boxOf: ({ x, y, width, height }) => ({ left: x, top: y, width, height }),
    moveBy: (sprite, dx, dy) => Object.assign(sprite, { x: sprite.x + dx, y: sprite.y + dy }),
    fit: (sprite, width, height) => Object.assign(sprite, { width, height }),
    createSprite: () => spriteAt(0),
    destroySprite: (sprite) => Object.assign(sprite, { isDestroyed: true }),
    isDestroyed: (sprite) => sprite.isDestroyed === true,
    isDisabled: (sprite) => sprite.isDisabled === true,
  };
  const walls = [{ left: 0, top: 320, width: 960, height: 32 }];
  const foes = hostFoes(engine, { hero: spriteAt(64), walls, seed: 3, onHit: ({ attack }) => hits.push(attack) });
  const play = (ticks) => {
    for (let i = 0; i < ticks; i++) foes.step();
  };
  return { foes, play, hits };
}

function defineImp({ damage = 1, speed = 2, state = {}, ...kind } = {}) {
  const { machine } = brainsFor()({ name: 'imp', tuning: { speed }, memory: { throws: 0 } });
  const enter = ({ body, memory }) => {
    memory.throws++;
    body.fire('pot', { vx: 1 });
  };
  const brain = machine({ initial: 'hurl', states: { hurl: { enter, after: { seconds: 1, to: 'hurl' }, ...state } } });
  const fires = [projectile({ name: 'pot', width: 0.5, height: 0.5, damage })];
  return creature({ brain, width: 1, height: 1, health: 4, fires, ...kind });
}

test.each([huntress, orrery])('$name fights exactly the same when it is reloaded on every tenth tick', (kind) => {
  const [plain, reloaded] = [startGame(), startGame()];
  for (const { foes } of [plain, reloaded]) foes.add(kind, spriteAt(400));
  for (let i = 0; i < 60; i++) {
    expect(reloadFoes(reloaded.foes, kind.variant({}))).toEqual([]);
    for (const { play } of [plain, reloaded]) play(10);
  }
  expect(reloaded.foes.save()).toEqual(plain.foes.save());
  expect(reloaded.hits).toEqual(plain.hits);
  expect(plain.hits.length).toBeGreaterThan(0);
});

test('foes, actors and brains stay the same objects, and take the new values', () => {
  const { foes, play } = startGame();
  const old = defineImp();
  const [whole, hurt] = [foes.add(old, spriteAt(300)), foes.add(old, spriteAt(500), { set: { speed: 7 } })];
  play(30);
  hurt.hurt(1);
  const before = foes.all.map((foe) => [foe, foe.body, foe.brain]);
  expect(reloadFoes(foes, [defineImp({ health: 9, width: 2, damage: 5, speed: 3 })])).toEqual([]);
  for (const [i, foe] of foes.all.entries())
    for (const [j, part] of [foe, foe.body, foe.brain].entries()) expect(part).toBe(before[i][j]);
  expect([whole.health, hurt.health, hurt.maxHealth]).toEqual([9, 3, 9]);
  expect([whole.sprite.width, whole.box.left]).toEqual([64, 284]);
  expect([whole.brain.tuning.speed, hurt.brain.tuning.speed]).toEqual([3, 7]);
  play(31);
  expect(whole.brain.memory.throws).toBe(2);
  const pots = foes.all.filter(({ kind }) => kind === 'pot');
  expect(pots.map(({ body }) => body.stats.contactDamage)).toEqual([5, 5, 5, 5]);
  expect(foes.save().state.foes).toHaveLength(6);
});

test('an open hitbox follows a rename, and a hitbox that is gone stops hurting and warning', () => {
  const { foes, play } = startGame();
  const box = { x: 1, y: 0, width: 1, height: 1 };
  const foe = foes.add(defineImp({ hitboxes: { claw: box, tail: box }, contactDamage: 0 }), spriteAt(300));
  foe.body.openHitbox('claw');
  foe.body.showWarning('tail');
  reloadFoes(
    foes,
    defineImp({ hitboxes: { paw: { ...box, width: 3 } }, contactDamage: 0, renamed: { hitboxes: { claw: 'paw' } } }),
  );
  play(1);
  expect([foe.hitboxes.map(({ name, width }) => [name, width]), foe.warnings]).toEqual([[['paw', 96]], []]);
  reloadFoes(foes, defineImp({ contactDamage: 0 }));
  play(1);
  expect(foe.hitboxes).toEqual([]);
});

test.each([false, true])('parts are kept, added and removed (switched off: %s)', (isDisabled) => {
  const { foes, play } = startGame();
  const hand = (health) => creature({ name: 'hand', width: 1, height: 1, health });
  const giant = (parts) => creature({ name: 'giant', width: 2, height: 2, health: 5, parts });
  const first = hand(2);
  const owner = foes.add(giant({ left: { kind: first, x: -2 }, right: { kind: first, x: 2 } }), spriteAt(400));
  const [, left, right] = foes.all;
  owner.sprite.isDisabled = isDisabled;
  play(1);
  const second = hand(6);
  reloadFoes(foes, giant({ left: { kind: second, x: -3 }, top: { kind: second, y: -2 } }));
  expect(foes.world.actors).toHaveLength(isDisabled ? 1 : 4);
  owner.sprite.isDisabled = false;
  play(1);
  expect(foes.all.map(({ id, health }) => [id, health])).toEqual([
    [owner.id, 5],
    [left.id, 6],
    [right.id + 1, 6],
  ]);
  expect([right.sprite.isDestroyed, Math.abs(left.body.x - owner.body.x), foes.all[2].shooter]).toEqual([
    true,
    3,
    owner,
  ]);
});

test('a kind may gain or lose its brain, and a map may give it another name', () => {
  const { foes, play } = startGame();
  const statue = creature({ name: 'statue', width: 1, height: 1, health: 2 });
  const imp = defineImp();
  const foe = foes.add(statue, spriteAt(300));
  reloadFoes(foes, new Map([[statue, imp]]));
  play(1);
  expect([foe.kind, foe.brain.states, [...foes.brains]]).toEqual(['imp', ['hurl'], [foe.brain]]);
  reloadFoes(foes, new Map([[imp, statue]]));
  expect([foe.kind, foe.brain, foes.brains.size]).toEqual(['statue', undefined, 0]);
});

test('a version that cannot run is refused, and nothing changes', () => {
  const { foes, play } = startGame();
  const imp = defineImp();
  foes.add(imp, spriteAt(300));
  const before = foes.save();
  expect(() => reloadFoes(foes, defineImp({ health: 9, becomes: [hero] }))).toThrow(
    'reloadFoes › hero: it has controls',
  );
  expect(() => reloadFoes(foes, projectile({ name: 'imp', width: 1, height: 1 }))).toThrow(
    'cannot become a projectile',
  );
  expect(() => reloadFoes(foes, undefined)).toThrow('reloadFoes: expected a kind');
  expect(() => reloadFoes(foes.world, imp)).toThrow('reloadFoes: expected the foes that');
  expect(foes.save()).toEqual(before);
  foes.add(imp.variant({ health: 8 }), spriteAt(500));
  expect(() => reloadFoes(foes, defineImp())).toThrow('two kinds are called "imp". Give a Map');
  foes.add(creature({ name: 'rash', width: 1, height: 1, health: 1, step: () => reloadFoes(foes, []) }), spriteAt(600));
  expect(() => play(1)).toThrow('cannot be called during a step');
});

test("the inspector's slider outlasts a reload, until the default is edited", () => {
  const { foes } = startGame();
  const foe = foes.add(defineImp(), spriteAt(300));
  const source = new BrainListSource(() => foes.brains);
  source.tune('imp.speed', 6);
  const speeds = [2, 3, 4].map((speed) => {
    reloadFoes(foes, defineImp({ speed }));
    source.poll();
    return foe.brain.tuning.speed;
  });
  expect(speeds).toEqual([6, 3, 4]);
});

/** An ogre swings for ever. Its clip opens the club's hitbox on one of four frames, and sends `blow` as that frame begins. */
function defineOgre({ frame = 1, width = 1, hasClub = true } = {}) {
  const { machine } = brainsFor()({ name: 'ogre', memory: { blows: 0 } });
  const swing = { clip: 'swing', on: { blow: { do: ({ memory }) => memory.blows++ }, clipEnd: 'swing' } };
  const club = [0, 1, 2, 3].map((each) => (each === frame ? { x: 1, y: 0, width, height: 1 } : null));
  const clips = { swing: clip({ frames: 4, seconds: 2, events: { blow: frame }, hitboxes: hasClub ? { club } : {} }) };
  return creature({ brain: machine({ initial: 'swing', states: { swing } }), width: 1, height: 1, health: 1, clips });
}

test("a clip that is playing keeps its time, and takes the new version's hitboxes and events", () => {
  const { foes, play } = startGame();
  const foe = foes.add(defineOgre(), spriteAt(400));
  const after = (ticks, edit) => {
    if (edit) expect(reloadFoes(foes, defineOgre(edit))).toEqual([]);
    play(ticks);
    return [foe.clip.frame, foe.hitboxes.map(({ width }) => width), foe.brain.memory.blows];
  };
  expect(after(40)).toEqual([1, [32], 1]);
  expect(after(1, { width: 2 })).toEqual([1, [64], 1]);
  expect(after(1, { hasClub: false })).toEqual([1, [], 1]);
  // The blow of this swing has been sent, so moving it to a later frame does not send it twice.
  expect(after(55, { frame: 3 })).toEqual([3, [32], 1]);
  expect(after(60)).toEqual([1, [], 1]);
  expect(after(60)).toEqual([3, [32], 2]);
});

/** A turret fires one bullet every half second, for as long as it is in its only state. */
function defineTurret(name, speed) {
  const states = { fire: { during: pattern(name), on: { again: 'fire' } } };
  const brain = brainsFor()({ name: 'turret' }).machine({ initial: 'fire', states });
  const patterns = { [name]: { aim: 'up', repeat: 100, every: 0.5, bullet: { style: `${name} ${speed}`, speed } } };
  return creature({ brain, width: 1, height: 1, health: 1, patterns });
}

test('bullets in flight and a running pattern keep their values, and a renamed pattern stops and starts again', () => {
  const { foes, play } = startGame();
  const foe = foes.add(defineTurret('jet', 1), spriteAt(400));
  const flying = () => {
    const { count, style, styles } = foes.bullets();
    return Array.from({ length: count }, (_, i) => styles[style[i]].name);
  };
  expect(reloadFoes(foes, defineTurret('jet', 2))).toEqual([]);
  play(40);
  expect(flying()).toEqual(['jet 1', 'jet 1']);
  foe.brain.send('again');
  play(1);
  expect(flying().slice(2)).toEqual(['jet 2']);
  expect(reloadFoes(foes, defineTurret('spray', 2))).toEqual([expect.stringContaining('left and entered fire again')]);
  play(40);
  expect(flying().slice(3)).toEqual(['spray 2', 'spray 2']);
});
