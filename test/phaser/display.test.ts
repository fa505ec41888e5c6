import { brainsFor } from 'foekit';
import { addBullets, animationClip, arcadeFoes } from 'foekit/phaser';
import { creature } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { bolt, dummy, room, stage } from './game.js';

/** Makes an animation of 10 frames a second. Frame i is called `key i`, and is 8 pixels higher than the one before. */
function createAnimation(scene, key, count, { owner = scene, ...options } = {}) {
  const frames = Array.from({ length: count }, (_, i) => {
    scene.textures.get('__DEFAULT').add(`${key} ${i}`, 0, 0, 0, 16, 8 * (i + 1));
    return { key: '__DEFAULT', frame: `${key} ${i}` };
  });
  return owner.anims.create({ key, frames, frameRate: 10, ...options });
}

const animated = (byState, more = {}) => stage(room(20, 6), { config: { animations: { dummy: byState }, ...more } });

describe('animations', () => {
  test('follow the state and the time of the brain, and the animation times the events of its clip', async () => {
    const { scene, add, run, until } = await animated({ default: 'walk', swing: 'swing' });
    createAnimation(scene, 'walk', 2, { repeat: -1 });
    const swing = animationClip(createAnimation(scene, 'swing', 4), { events: { blow: 2 } });
    let blows = 0;
    const brain = brainsFor()({ name: 'dummy' }).machine({
      initial: 'wait',
      states: {
        wait: { after: { seconds: 1, to: 'swing' } },
        swing: { on: { blow: { do: () => blows++ }, clipEnd: 'wait' } },
      },
    });
    const foe = add(creature({ brain, width: 1, height: 2, health: 5, clips: { swing } }), 10, 6);
    const { sprite } = foe;
    run(0.15);
    expect([sprite.frame.name, sprite.flipX, sprite.anims.getName()]).toEqual(['walk 1', true, 'walk']);
    run(0.1);
    expect(sprite.frame.name).toBe('walk 0');

    until(() => sprite.frame.name === 'swing 1');
    scene.physics.pause();
    run(1);
    scene.physics.resume();
    expect(sprite.frame.name).toBe('swing 1');
    until(() => sprite.frame.name === 'swing 2' || blows > 0);
    expect([sprite.frame.name, blows]).toEqual(['swing 2', 1]);
    until(() => foe.brain.is('wait'));
    expect(sprite.frame.name).toBe('walk 0');
  });

  test('keep a creature on the floor in every frame, although the frames differ in size', async () => {
    const { scene, spriteAt, foes, run } = await animated({ default: 'grow' });
    createAnimation(scene, 'grow', 4, { repeat: -1 });
    const { sprite, box } = foes.add(dummy(), spriteAt(10, 6 - 4 / 32).setOrigin(0.5));
    const heights = new Set();
    for (let frame = 0; frame < 40; frame++) {
      run(1 / 60);
      heights.add(sprite.height);
      expect(sprite.getBottomCenter()).toMatchObject({ x: box.left + box.width / 2, y: 6 * 32 });
    }
    expect(heights.size).toBe(4);
  });

  test("replace Phaser's own playback, but not while the body is switched off", async () => {
    const { scene, add, run } = await animated({ default: 'stand' });
    createAnimation(scene, 'stand', 1);
    createAnimation(scene, 'burst', 3);
    const { sprite } = add(dummy(), 10, 6);
    sprite.play('burst');
    run(0.15);
    expect([sprite.frame.name, sprite.anims.isPlaying]).toEqual(['stand 0', false]);
    sprite.disableBody().play('burst');
    run(0.15);
    expect(sprite.frame.name).toBe('burst 1');
  });

  test("may be a sprite's own, and may hide the sprite when they are complete", async () => {
    const { scene, spriteAt, foes, run } = await animated({ default: 'fade' });
    const sprite = spriteAt(10, 6).setVisible(false);
    createAnimation(scene, 'fade', 2, { owner: sprite, showOnStart: true, hideOnComplete: true });
    foes.add(dummy(), sprite);
    run(0.15);
    expect([sprite.frame.name, sprite.visible]).toEqual(['fade 1', true]);
    run(0.1);
    expect(sprite.visible).toBe(false);
  });

  test('are played on a shot for which the game makes no sprite', async () => {
    const config = { animations: { bolt: { default: 'spin' } }, onFire: undefined };
    const { scene, add, foes, run } = await stage(room(20, 6), { config });
    createAnimation(scene, 'spin', 3);
    add(dummy({ enter: ({ body }) => body.fire('bolt', { vx: 1, vy: 0 }) }, { fires: [bolt()] }), 10, 6);
    run(0.15);
    expect(foes.all[1].sprite.frame.name).toBe('spin 1');
  });

  test('that the game lacks are refused when the kind is added', async () => {
    const { scene, add, foes } = await animated({ only: { right: 'wlak' } });
    expect(() => add(dummy(), 10, 6)).toThrow(/animations.dummy.only.right: the game has no animation "wlak"/);
    createAnimation(scene, 'walk', 2);
    expect(() => add(dummy(), 10, 6)).toThrow(/"wlak".*"walk"/);
    createAnimation(scene, 'wlak', 0);
    expect(() => add(dummy(), 10, 6)).toThrow(/"wlak" has no frames/);
    expect(foes.all).toEqual([]);
  });
});

describe('bullets', () => {
  const shooter = dummy(
    { at: { seconds: 0.5, do: ({ body }) => body.firePattern('ring') } },
    { patterns: { ring: { count: 100, bullet: { speed: 1 } } } },
  );
  const batchesIn = (scene) => scene.children.list.filter(({ name }) => name === 'bullets');

  test('get one game object, which is made for the first of them and stays just above the fighters', async () => {
    const { scene, add, run, foes, hero } = await stage(room(20, 6));
    const { sprite } = add(shooter, 10, 6);
    const count = scene.children.length;
    run(0.25);
    expect(scene.children.length).toBe(count);
    run(1);
    expect([foes.bullets().count > 50, scene.children.length]).toEqual([true, count + 1]);

    hero.setDepth(3);
    scene.add.layer([sprite]).setDepth(7);
    batchesIn(scene)[0].destroy();
    run(0.1);
    expect(batchesIn(scene).map(({ depth }) => depth)).toEqual([7.001]);
  });

  test('are not drawn with "bullets: false", and a scene that stops keeps no listener', async () => {
    const { scene, add, run, foes } = await stage(room(20, 6), { config: { bullets: false } });
    add(shooter, 10, 6);
    run(1);
    expect([foes.bullets().count > 0, batchesIn(scene)]).toEqual([true, []]);
    scene.scene.stop();
    run(0.1);
    expect(scene.events.listenerCount('postupdate')).toBe(0);
  });

  test.each([
    [true, /bullets: expected/],
    [{ orb: { texture: 'orb' } }, /orb.texture: the game has no texture "orb"/],
    [{ orb: { texture: '__DEFAULT', frame: 3 } }, /orb.frame: the texture "__DEFAULT" has no frame "3"/],
    [{ orb: { frame: 3 } }, /no "texture"/],
    [{ orb: { texture: '__DEFAULT', colour: 0 } }, /not both/],
    [{ orb: { colour: 'red' } }, /orb.colour/],
    [{ orb: { color: 0 } }, /"color".*"colour"/],
  ])('with the looks %j are refused at once', async (bullets, message) => {
    const { scene, hero, foes } = await stage(room(20, 6));
    expect(() => arcadeFoes(scene, { hero, bullets })).toThrow(message);
    expect(() => addBullets(scene, () => foes.bullets(), bullets)).toThrow(/addBullets › looks/);
  });
});
