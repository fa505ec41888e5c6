// A Phaser game that has `arcadeFoes` in it, under `phaserGame` and the lab.
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chaser, huntress, orrery, patroller } from 'foekit/bestiary';
import { arcadeFoes } from 'foekit/phaser';
import { phaserGame } from 'foekit/phaser/game';
import { expect, onTestFinished, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { phaserProject } from '../support/phaser-project.js';

const { FOEKIT_PHASER } = process.env;
const Phaser = FOEKIT_PHASER ? createRequire(import.meta.url)(FOEKIT_PHASER) : (await import('phaser')).default;

const [COLUMNS, ROWS] = [24, 14];

/** A room in which each of two keys builds a wall of its own, and a third key kills the oldest foe. */
function gameOf(perspective, kinds, wallsAre) {
  class Room extends Phaser.Scene {
    create() {
      const isEdge = (column, row) => column % (COLUMNS - 1) === 0 || row % (ROWS - 1) === 0;
      const data = Array.from({ length: ROWS }, (_, row) =>
        Array.from({ length: COLUMNS }, (_, column) => (isEdge(column, row) ? 0 : -1)),
      );
      const map = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
      this.layer = map.createLayer(0, map.addTilesetImage('__DEFAULT', undefined, 1, 1)).setCollision(0);
      this.blocks = this.physics.add.staticGroup();
      this.anims.create({ key: 'flicker', frames: [{ key: '__DEFAULT' }, { key: '__WHITE' }], repeat: -1 });
      this.hero = this.physics.add.sprite(96, 400, '__DEFAULT');
      this.hits = [];
      this.foes = arcadeFoes(this, {
        hero: this.hero,
        perspective,
        layers: this.layer,
        walls: this.blocks,
        animations: Object.fromEntries(kinds.map(({ name }) => [name, { default: 'flicker' }])),
        onHit: ({ attack }) => this.hits.push(attack),
        onDeath: ({ sprite }) => sprite.destroy(),
      });
      for (const [i, kind] of kinds.entries())
        this.foes.add(kind, this.physics.add.sprite(640 - 60 * i, 300, '__DEFAULT'));
      this.input.keyboard.on('keydown-A', () => this.build(1)).on('keydown-B', () => this.build(4));
      this.input.keyboard.on('keydown-K', () => this.foes.all[0].hurt(1e6));
    }

    /** Both walls have as many tiles, but one leaves a gap at the bottom, and the other at the top. */
    build(firstRow) {
      const column = 13;
      for (let row = firstRow; row < firstRow + 9; row++) {
        if (wallsAre === 'tiles') this.layer.putTileAt(0, column, row);
        else this.blocks.create(32 * column + 20, 32 * row + 16, '__DEFAULT');
      }
    }
  }
  const actors = ({ scene: { scenes } }) => [{ sprite: scenes[0].hero, kind: 'hero', team: 'hero', health: 1 }];
  return {
    config: { physics: { default: 'arcade' }, scene: Room },
    keys: { a: 'A', b: 'B', kill: 'K' },
    perspective,
    actors,
  };
}

async function fightOf(config) {
  let scenes;
  const start = (game) => ({ scenes } = game.scene);
  const fight = await phaserGame({ ...config, name: 'room', start, outcome: () => undefined }).start();
  onTestFinished(() => fight.close());
  // There would be a note if the game had to be restarted in place of each rewind.
  expect(fight.notes).toEqual([]);
  const play = (ticks, input) => {
    for (let i = 0; i < ticks; i++) fight.step(input);
    const { foes, hits, children } = scenes[0];
    const sprites = foes.all.map(({ sprite: { x, y, flipX, texture } }) => [x, y, flipX, texture.key]);
    return structuredClone({ save: foes.save(), bullets: foes.bullets(), sprites, hits, objects: children.length });
  };
  return { fight, play };
}

test.each([
  ['side', 'tiles', [patroller, huntress, chaser]],
  ['side', 'bodies', [patroller, huntress, chaser]],
  ['top-down', 'tiles', [orrery, chaser]],
  ['top-down', 'bodies', [orrery, chaser]],
])(
  'a %s fight among %s that change leaves no trace of the futures that were rewound',
  async (perspective, walls, kinds) => {
    const config = gameOf(perspective, kinds, walls);
    const straight = await fightOf(config);
    straight.play(10, {});
    const expected = [straight.play(150, { b: true }), straight.play(150, {})];
    straight.fight.close();

    const { fight, play } = await fightOf(config);
    play(10, {});
    const early = fight.snapshot();
    play(3, { a: true });
    fight.rewind(early);
    expect(play(150, { a: true })).not.toEqual(expected[0]);
    fight.rewind(early);
    expect(play(150, { b: true })).toEqual(expected[0]);
    const late = fight.snapshot();
    play(30, { kill: true, a: true });
    fight.rewind(late);
    expect(play(150, {})).toEqual(expected[1]);
  },
);

test('check finds that a game with parts, bullets and animations rewinds, and reads its brains', () => {
  const project = phaserProject();
  cpSync(inRoot('examples/phaser-reef'), project.folder, { recursive: true });
  const { status, stdout } = project.foekit('check connect.ts --strict --runs 1 --seconds 6');
  expect(stdout).toContain('no faults in 2 brains');
  expect(status).toBe(0);
});
