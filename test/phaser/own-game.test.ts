// These tests import a game as a user's own test would, with no bundler. FOEKIT_PHASER names another version to test.
import { copyFileSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { phaserGame } from 'foekit/phaser/game';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';

const { FOEKIT_PHASER } = process.env;
const Phaser = FOEKIT_PHASER ? createRequire(import.meta.url)(FOEKIT_PHASER) : (await import('phaser')).default;
const isPhaser3 = Phaser.VERSION.startsWith('3');

const project = tempProject();
const assets = project.folder;
mkdirSync(join(assets, 'art'));
for (const name of ['knight', 'tiles'])
  copyFileSync(inRoot(`examples/phaser-topdown/public/${name}.png`), join(assets, `art/${name}.png`));

/** A game of one scene, which has a hero of 32 by 32 pixels at 100, 100 before its own `create` runs. */
function gameOf({ create, ...methods }, options = {}) {
  class Main extends Phaser.Scene {
    constructor() {
      super('main');
    }

    create(data) {
      this.hero = this.physics.add.sprite(100, 100, '__DEFAULT');
      this.health = 3;
      create?.call(this, data);
    }
  }
  Object.assign(Main.prototype, methods);
  return phaserGame({
    name: 'yard',
    keys: { left: 'LEFT', right: 'D', jump: 'space' },
    perspective: 'top-down',
    unit: 1,
    assets,
    tiles: () => undefined,
    // The game has no foe, and is never won.
    outcome: () => undefined,
    actors(game) {
      const { hero, health } = game.scene.getScene('main');
      return [{ sprite: hero, kind: 'hero', team: 'hero', health }];
    },
    ...options,
    config: {
      type: Phaser.WEBGL,
      width: 320,
      height: 240,
      physics: { default: 'arcade' },
      scene: Main,
      ...options.config,
    },
  });
}

/** A fight whose snapshots have been found exact, with its scene. */
async function fightOf(methods, options = {}, setup = {}) {
  let game;
  const start = (given, context) => {
    game = given;
    return options.start?.(given, context);
  };
  const fight = await gameOf(methods, { ...options, start }).start(setup);
  onTestFinished(() => fight.close());
  expect(fight.notes).toEqual([]);
  const play = (ticks, input = {}) => {
    for (let i = 0; i < ticks; i++) fight.step(input);
  };
  return { fight, play, game, scene: game.scene.getScene('main') };
}

describe('input', () => {
  test('cursors, JustDown and listeners each see a press once, however many keys change on one tick', async () => {
    const { play, scene } = await fightOf({
      create() {
        const { keyboard } = this.input;
        this.seen = [];
        this.cursors = keyboard.createCursorKeys();
        keyboard.on('keydown-D', ({ key, code }) => this.seen.push(`down ${key} ${code}`));
        keyboard.on('keyup-D', () => this.seen.push('up'));
      },
      update() {
        this.hero.setVelocityX(this.cursors.left.isDown ? -60 : 0);
        if (Phaser.Input.Keyboard.JustDown(this.cursors.space)) this.seen.push('jump');
      },
    });
    play(30, { left: true, right: true, jump: true });
    expect(scene.cursors.left.getDuration()).toBeCloseTo((29 * 1000) / 60);
    play(5);
    play(1, { jump: true });
    expect(scene.seen).toEqual(['down d KeyD', 'jump', 'up', 'jump']);
    expect(scene.hero.x).toBeCloseTo(70);
  });

  test('a key that is held at a snapshot is still held after the rewind', async () => {
    const { fight, play, scene } = await fightOf({
      create() {
        this.presses = 0;
        this.key = this.input.keyboard.addKey('D').on('down', () => this.presses++);
      },
    });
    play(2, { right: true });
    const snapshot = fight.snapshot();
    play(2);
    fight.rewind(snapshot);
    play(2, { right: true });
    expect(scene.presses).toBe(1);
    expect(scene.key.isDown).toBe(true);
  });

  test('key listeners on the page hear each press, rewind with the fight, and end with it', async () => {
    const methods = {
      create() {
        this.seen = [];
        const note = (place) => (event) => this.seen.push(`${place} ${event.type} ${event.code}`);
        window.addEventListener('keydown', note('window'));
        document.addEventListener('keydown', note('once'), { once: true });
        document.addEventListener('keypress', note('document'));
        document.onkeyup = note('property');
      },
    };
    const first = await fightOf(methods);
    first.fight.close();
    const seenBefore = [...first.scene.seen];
    const { fight, play, scene } = await fightOf(methods);
    const snapshot = fight.snapshot();
    play(1, { left: true });
    fight.rewind(snapshot);
    play(2, { right: true });
    play(1, { left: true });
    expect(scene.seen).toEqual([
      'once keydown KeyD',
      'window keydown KeyD',
      'document keypress KeyD',
      'property keyup KeyD',
      'window keydown ArrowLeft',
    ]);
    expect(first.scene.seen).toEqual(seenBefore);
  });

  test('the pointer presses a point of the world, through a camera that has moved and zoomed', async () => {
    const { play, scene } = await fightOf({
      create() {
        this.seen = [];
        this.cameras.main.setScroll(40, -10).setZoom(2);
        for (const type of ['pointerdown', 'pointerup'])
          this.input.on(type, ({ worldX, worldY }) => this.seen.push([type, Math.round(worldX), Math.round(worldY)]));
        for (const depth of [2, 1]) {
          const button = this.add.rectangle(200, 100, 20, 20).setDepth(depth).setInteractive();
          button.on('pointerdown', () => this.seen.push(`button ${depth}`));
        }
      },
    });
    play(3, { pointer: { x: 205, y: 95 } });
    expect(scene.input.activePointer.isDown).toBe(true);
    play(1, { pointer: { x: 230, y: 120 } });
    play(1);
    expect(scene.seen).toEqual(['button 2', ['pointerdown', 205, 95], ['pointerup', 230, 120]]);
  });

  test("the definition gives each control's key as a browser names it", () => {
    const { controls, keys } = gameOf({}, { keys: { up: 'UP', run: 'SHIFT', one: 'ONE', map: 'PAGE_UP' } });
    expect(controls).toEqual(['up', 'run', 'one', 'map']);
    expect(keys).toEqual({ up: ['ArrowUp'], run: ['ShiftLeft', 'ShiftRight'], one: ['Digit1'], map: ['PageUp'] });
  });
});

describe('time and chance', () => {
  test.each([30, 60, 120])('bodies, timers and tweens keep to real seconds at %i ticks a second', async (rate) => {
    const { play, scene } = await fightOf(
      {
        create() {
          this.dial = { turned: 0, rung: 0 };
          this.tweens.add({ targets: this.dial, turned: 400, duration: 4000 });
          this.time.addEvent({ delay: 450, loop: true, callback: () => this.dial.rung++ });
          this.hero.setVelocityX(60);
        },
      },
      { ticksPerSecond: rate },
    );
    const [x, turned] = [scene.hero.x, scene.dial.turned];
    play(2 * rate);
    expect(scene.hero.x - x).toBeCloseTo(120);
    expect(scene.dial.turned - turned).toBeCloseTo(200, 0);
    expect(scene.dial.rung).toBe(4);
  });

  test('Phaser.Math.RND follows the seed, and rewinds', async () => {
    const methods = {
      update() {
        this.hero.x += Phaser.Math.RND.between(-50, 50);
      },
    };
    const hashOf = async (seed) => {
      const { fight, play } = await fightOf(methods, {}, { seed });
      const snapshot = fight.snapshot();
      play(20);
      const hash = fight.hash();
      fight.rewind(snapshot);
      play(20);
      expect(fight.hash()).toBe(hash);
      return hash;
    };
    expect(await hashOf(5)).toBe(await hashOf(5));
    expect(await hashOf(5)).not.toBe(await hashOf(6));
  });

  test('a camera follows its target, and knows what it sees', async () => {
    const { play, scene } = await fightOf({
      create() {
        this.cameras.main.startFollow(this.hero);
      },
    });
    scene.hero.x = 1000;
    play(1);
    expect(scene.cameras.main.worldView).toMatchObject({ x: 840, y: -20, width: 320, height: 240 });
  });
});

describe('one fight leaves nothing to the next', () => {
  test('in storage, which also rewinds', async () => {
    const methods = {
      update() {
        localStorage.setItem('ticks', `${Number(localStorage.ticks ?? 0) + 1}`);
        this.stored = JSON.stringify({ ...window.localStorage });
      },
    };
    const first = await fightOf(methods);
    first.play(5);
    const [stored, snapshot] = [first.scene.stored, first.fight.snapshot()];
    first.play(50);
    first.fight.rewind(snapshot);
    first.play(1);
    expect(Number(JSON.parse(first.scene.stored).ticks)).toBe(Number(JSON.parse(stored).ticks) + 1);
    const second = await fightOf(methods);
    second.play(5);
    expect(second.scene.stored).toEqual(stored);
    expect(localStorage.length).toBe(0);
  });

  test('in a singleton, even what the start put there, and even if the fight is not closed', async () => {
    const bus = Object.assign(new Phaser.Events.EventEmitter(), { starts: 0 });
    const methods = {
      create() {
        bus.starts++;
        bus.on('hit', () => this.health--);
      },
    };
    await fightOf(methods, { state: [bus] });
    const { fight } = await fightOf(methods, { state: [bus] });
    expect(bus.starts).toBe(1);
    expect(bus.listenerCount('hit')).toBe(1);
    fight.close();
    expect(bus.starts).toBe(0);
    expect(bus.listenerCount('hit')).toBe(0);
    expect(document.body.children.length).toBe(1);
  });

  test('in a scene that the config holds as an object', async () => {
    const scene = Object.assign(new Phaser.Scene('main'), {
      health: 9,
      create() {
        this.hero = this.physics.add.sprite(100, 100, '__DEFAULT');
        this.health--;
      },
    });
    expect((await fightOf({}, { config: { scene } })).fight.hero.health).toBe(8);
  });
});

describe('rewinding', () => {
  test('brings back a text and a sprite that were destroyed, and forgets those that were made', async () => {
    const { fight, play, scene } = await fightOf({
      update() {
        this.label?.setText('going').destroy();
        this.label = this.add.text(0, 0, 'here');
        this.shot?.destroy();
        this.shot = this.physics.add.sprite(0, 0, '__DEFAULT');
      },
    });
    play(3);
    const [snapshot, { label, shot }, textures] = [fight.snapshot(), scene, scene.textures.getTextureKeys()];
    play(9);
    fight.rewind(snapshot);
    expect(scene.label === label).toBe(true);
    expect(label.text).toBe('here');
    expect(shot.body.gameObject === shot).toBe(true);
    expect(scene.textures.getTextureKeys()).toEqual(textures);
    play(9);
  });

  test('brings back an image that the game has removed', async () => {
    const { fight, play, scene } = await fightOf({
      preload() {
        this.load.image('knight', 'art/knight.png');
      },
      create() {
        this.time.delayedCall(500, () => this.textures.remove('knight'));
      },
    });
    const snapshot = fight.snapshot();
    play(60);
    expect(scene.textures.exists('knight')).toBe(false);
    fight.rewind(snapshot);
    expect(scene.add.image(0, 0, 'knight').height).toBe(16);
  });

  test('undoes every change to tiles', async () => {
    const { fight, scene } = await fightOf({
      create() {
        const map = this.make.tilemap({ data: [[1, 1, 1, 1, -1]], tileWidth: 16, tileHeight: 16 });
        this.layer = map.createLayer(0, map.addTilesetImage('__DEFAULT', undefined, 1, 1)).setCollision(1);
        this.layer.getTileAt(3, 0).properties.hits = 2;
      },
    });
    const { layer } = scene;
    const fields = 'index collideLeft collideUp faceLeft faceRight alpha flipX properties hits burnt'.split(' ');
    const read = () => JSON.stringify(layer.layer.data, fields);
    const [before, snapshot] = [read(), fight.snapshot()];
    const changes = [
      () => layer.removeTileAt(0, 0),
      () => layer.putTileAt(1, 4, 0),
      () => layer.getTileAt(1, 0).setCollision(false),
      () => layer.getTileAt(2, 0).setAlpha(0.5).setFlipX(true),
      () => layer.getTileAt(3, 0).properties.hits--,
      () => Object.assign(layer.getTileAt(2, 0).properties, { burnt: true }),
    ];
    for (const change of changes) {
      change();
      const [changed, later] = [read(), fight.snapshot()];
      expect(changed).not.toBe(before);
      fight.rewind(snapshot);
      expect(read()).toBe(before);
      fight.rewind(later);
      expect(read()).toBe(changed);
      fight.rewind(snapshot);
    }
  });

  test('is exact across a scene that loads its own files in the middle of the fight', async () => {
    project.write('cellar.json', '{ "x": 7 }');
    const cellar = {
      preload() {
        this.load.json('cellar', 'cellar.json').image('knight', 'art/knight.png');
      },
      create() {
        this.scene.get('main').hero.x = this.cache.json.get('cellar').x + this.add.image(0, 0, 'knight').width;
      },
    };
    const { fight, play, game } = await fightOf({
      create() {
        this.time.delayedCall(500, () => this.scene.add('cellar', { ...cellar }, true));
      },
    });
    const snapshot = fight.snapshot();
    play(60);
    const hash = fight.hash();
    fight.rewind(snapshot);
    expect(game.textures.exists('knight')).toBe(false);
    expect(game.cache.json.has('cellar')).toBe(false);
    play(60);
    expect(fight.hash()).toEqual(hash);
    expect(fight.hero.x).toBe(39);
  });
});

describe('starting', () => {
  test('calls start once the first scene has loaded, and waits for the hero', async () => {
    const boot = {
      key: 'boot',
      preload() {
        this.load.spritesheet('knight', '/ART/Knight.png?v=2', { frameWidth: 16, frameHeight: 16 });
      },
    };
    const main = {
      key: 'main',
      create({ health }) {
        this.health = health;
        this.time.delayedCall(3000, () => {
          this.hero = this.physics.add.sprite(100, 100, 'knight', 1);
        });
      },
    };
    const { fight } = await fightOf(
      {},
      {
        config: { scene: [boot, main] },
        tuning: { health: 4 },
        start: (game, { tuning }) => game.scene.start('main', tuning),
      },
      { set: { health: 6 } },
    );
    expect(fight.tick).toBe(0);
    expect(fight.hero.health).toBe(6);
    expect(fight.hero.width).toBe(16);
  });

  test('a scene that the game starts by itself is created only once, with the data from start', async () => {
    const { game } = await fightOf(
      {
        create(data) {
          this.registry.set('created', [...(this.registry.get('created') ?? []), data]);
        },
      },
      { start: (given) => given.scene.start('main', { health: 6 }) },
    );
    expect(game.registry.get('created')).toEqual([{ health: 6 }]);
  });

  test('fetch reads the assets from the disk, and another server is never asked', async () => {
    project.write('waves.json', '[3, 5]');
    const { scene } = await fightOf(
      {
        async create() {
          fetch('https://example.invalid/scores').finally(() => {
            this.hasHeardServer = true;
          });
          this.missing = (await fetch('lost.json')).status;
          this.waves = await (await fetch('waves.json')).json();
        },
      },
      { ready: (game) => game.scene.getScene('main').waves },
    );
    expect(scene).toMatchObject({ waves: [3, 5], missing: 404 });
    expect(scene.hasHeardServer).toBeUndefined();
  });

  test('loads each common kind of file', async () => {
    const frames = { a: { frame: { x: 0, y: 0, w: 5, h: 7 } } };
    project.write('atlas.json', JSON.stringify({ frames }));
    project.write('atlas.xml', '<TextureAtlas><SubTexture name="a" x="0" y="0" width="3" height="4"/></TextureAtlas>');
    project.write('map.csv', '1,2\n3,4');
    project.write('star.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="21" height="22"></svg>');
    project.write('a note.txt', 'héllo');
    const files = Array.from({ length: 80 }, (_, i) => ({ type: 'image', key: `tiles${i}`, url: 'art/tiles.png' }));
    project.write('pack.json', JSON.stringify({ all: { files } }));
    const { scene } = await fightOf({
      preload() {
        this.load.atlas('atlas', 'art/knight.png', 'atlas.json').atlasXML('xml', 'art/knight.png', 'atlas.xml');
        this.load.tilemapCSV('map', 'map.csv').svg('star', 'star.svg').text('note', 'a note.txt');
        this.load.binary('bytes', 'map.csv').pack('pack', 'pack.json').audio('tune', 'tune.ogg');
        this.load.font?.('font', 'font.ttf');
      },
    });
    const frameOf = (key, name) => scene.textures.getFrame(key, name);
    expect(
      [frameOf('atlas', 'a'), frameOf('xml', 'a'), frameOf('star'), frameOf('tiles79')].map(({ width }) => width),
    ).toEqual([5, 3, 21, 48]);
    expect(scene.cache.text.get('note')).toBe('héllo');
    expect(scene.cache.binary.get('bytes').byteLength).toBe(7);
    expect(scene.make.tilemap({ key: 'map' }).layer.data[1][0].index).toBe(3);
  });

  test('what draws or sounds, and what only WebGL has, does no harm', async () => {
    const { play, scene } = await fightOf(
      {
        create() {
          const { add, hero } = this;
          add.graphics().fillStyle(0xff0000).fillCircle(9, 9, 9).generateTexture('ball', 18, 18);
          this.textures.createCanvas('paint', 8, 8).context.fillRect(0, 0, 4, 4);
          add.renderTexture(0, 0, 32, 32).fill(0).draw('ball', 1, 1).erase('ball');
          add.particles(0, 0, 'ball', { speed: 50, lifespan: 300, blendMode: 'ADD' });
          add.tileSprite(0, 0, 64, 64, 'ball');
          add.nineslice(0, 0, 'ball', undefined, 64, 64, 4, 4, 4, 4);
          add.container(0, 0, [add.text(0, 0, 'one two three', { wordWrap: { width: 40 } })]);
          add.dom(0, 0).createFromHTML('<b>hello</b>');
          add.pointlight(0, 0);
          this.lights.enable().addLight(0, 0);
          this.sound.add('tune').play();
          this.sound.play('hit');
          for (const audio of [new AudioContext(), this.sound.context]) {
            const oscillator = audio.createOscillator();
            oscillator.frequency.setValueAtTime(440, audio.currentTime + 0.1);
            oscillator.connect(audio.destination);
          }
          this.input.mouse.disableContextMenu();
          this.input.setDefaultCursor('crosshair');
          this.cameras.main.flash().fadeIn();
          if (isPhaser3) {
            this.renderer.pipelines.addPostPipeline('own', class {});
            hero.setPipeline('Light2D').setPostPipeline('own').getPostPipeline('own').setStrength(2);
            hero.preFX.addGlow();
            this.cameras.main.postFX.addVignette();
          } else {
            hero.setLighting(true);
            this.cameras.main.filters.internal.addBlur();
          }
          this.effect = isPhaser3 ? hero.postFX.addBlur() : hero.enableFilters().filters.internal.addBlur();
          this.tweens.add({ targets: this.effect, strength: 5, duration: 200 });
        },
      },
      { config: { parent: 'game', dom: { createContainer: true }, input: { gamepad: true } } },
    );
    play(30);
    expect(scene.effect.strength).toBe(5);
    expect(scene.textures.getFrame('ball').width).toBe(18);
  });

  test("a game that the user's main file makes never boots", () => {
    expect(new Phaser.Game({ type: Phaser.WEBGL }).isBooted).toBe(false);
  });
});

describe('actors and walls', () => {
  test('in side view a sprite stands at the foot of its body, and can be placed', async () => {
    const methods = {
      create() {
        this.hero.setScale(2).body.setSize(4, 10).setOffset(1, 2);
      },
    };
    const { fight, play } = await fightOf(methods, { perspective: 'side', unit: 2 });
    expect(fight.hero).toMatchObject({ x: 37, y: 46, width: 4, height: 10 });
    fight.place(fight.hero.id, { x: 10, y: 20 });
    play(3);
    expect(fight.hero).toMatchObject({ x: 10, y: 20 });
  });

  test('the walls are the tiles, static bodies and bounds that the hero collides with', async () => {
    const { fight, play, scene } = await fightOf(
      {
        create() {
          const layerOf = (data) => {
            const map = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
            return map.createLayer(0, map.addTilesetImage('__DEFAULT', undefined, 1, 1)).setCollision([1, 2]);
          };
          this.walls = layerOf([[1, 0, 2, 0]]);
          this.walls.getTileAt(2, 0).setCollision(false, false, true, false);
          this.physics.add.collider(this.hero.setCollideWorldBounds(true), this.walls);
          this.physics.add.overlap(this.hero, layerOf([[0, 1, 0, 1]]));
          const ledges = this.physics.add.staticGroup([this.add.rectangle(64, 48, 64, 8)]);
          this.physics.add.collider(ledges, [this.hero]);
          this.physics.world.setBounds(0, 0, 128, 128);
        },
      },
      { unit: 32, tiles: undefined },
    );
    const rows = () =>
      [...fight.level.tiles]
        .map((tile) => '.#='[tile])
        .join('')
        .match(/.{5}/g);
    expect(rows()).toEqual(['#.=.#', '.##.#', '....#', '....#', '#####']);
    scene.walls.removeTileAt(0, 0);
    play(30);
    expect(rows()[0]).toBe('..=.#');
  });

  test('a fight can be stepped after the game has stopped its scene', async () => {
    const foe = { id: 'post', kind: 'post', team: 'foe', x: 0, y: 0, width: 8, height: 8, health: 1 };
    const actors = (game) => {
      const { hero, health, cameras } = game.scene.getScene('main');
      return [{ sprite: hero, kind: 'hero', team: 'hero', health: health * cameras.main.zoom }, foe];
    };
    const { fight, play, scene } = await fightOf({}, { actors, outcome: undefined });
    scene.health = 0;
    play(1);
    scene.scene.stop();
    play(3);
    expect(fight.outcome).toBe('lost');
    expect(fight.actors).toEqual([]);
  });
});

describe('bad input', () => {
  test.each([
    [{ keys: { jump: 'SPAEC' } }, 'yard › keys.jump: no key "SPAEC". Did you mean "SPACE"?'],
    [{ keys: { left: 'ArrowLeft' } }, 'yard › keys.left: Phaser calls that key "LEFT".'],
    [{ keys: undefined }, 'yard › keys: expected an object, but it is missing.'],
    [{ actors: [] }, 'yard › actors: expected a function'],
    [{ actor: 1 }, 'phaserGame: no option "actor". Did you mean "actors"?'],
    [{ state: [undefined] }, 'yard › state[0]: expected an object that holds state'],
    [{ config: { isBooted: true } }, 'yard › config: give the object that is passed to new Phaser.Game'],
    [{ assets: join(assets, 'lost') }, `yard › assets: there is no folder ${join(assets, 'lost')}.`],
    [{ assets: 'https://example.com/art' }, 'yard › assets: https://example.com/art is not on this computer.'],
  ])('%j is refused at once', (options, message) => expect(() => gameOf({}, options)).toThrow(message));

  project.write('broken.json', '{ "a": ');
  project.write('broken.png', 'version 1');
  test.each([
    [
      'image',
      'art/boss.png',
      `"boss" could not be loaded from "art/boss.png". There is no file ${join(assets, 'art/boss.png')}. Add the file, or set "assets"`,
    ],
    ['json', 'boss.json', '"boss" could not be loaded from "boss.json". There is no file'],
    ['image', 'broken.png', '"boss" could not be loaded from "broken.png". The file is not an image.'],
    ['json', 'broken.json', 'broken.json: this asset is not valid JSON'],
    ['image', 'https://example.com/boss.png', 'foekit reads assets only from the disk.'],
  ])('the %s %s is named, with the mend', async (type, address, message) => {
    const game = gameOf({
      preload() {
        this.load[type]('boss', address);
      },
    });
    await expect(game.start()).rejects.toThrow(message);
  });

  test.each([
    [
      { actors: () => [] },
      'as "actors" lists no actor with team: "hero". The running scenes are "main". If the game waits',
    ],
    [{ actors: (game) => game.scene.getScene('boss').hero }, 'as "actors" throws "Cannot read properties of null'],
    [{ ready: () => false }, 'as "ready" is still false.'],
  ])('a fight that never begins says why: %#', async (options, message) => {
    await expect(gameOf({}, options).start()).rejects.toThrow(message);
  });

  test('a scene that start names wrongly is refused, where Phaser would only warn', async () => {
    const game = gameOf({}, { start: (given) => given.scene.start('mian') });
    await expect(game.start()).rejects.toThrow('no scene "mian". Did you mean "main"?');
  });

  test('an error in a scene is reported, and the next game starts well', async () => {
    const methods = {
      preload() {
        this.load.image('knight', 'art/knight.png');
      },
      create() {
        throw new Error('no sword');
      },
    };
    await expect(gameOf(methods).start()).rejects.toThrow('yard: start threw: no sword');
    expect((await fightOf({})).fight.hero.health).toBe(3);
  });
});
