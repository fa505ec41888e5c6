import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from './command.js';

/** FOEKIT_PHASER names the dist/phaser.js of another version to test. */
const PHASER_FOLDER = join(process.env.FOEKIT_PHASER ?? inRoot('node_modules/phaser/dist/phaser.js'), '../..');

/** A temporary project in which Phaser is installed. */
export function phaserProject() {
  const project = tempProject();
  mkdirSync(join(project.folder, 'node_modules'));
  symlinkSync(PHASER_FOLDER, join(project.folder, 'node_modules/phaser'), 'junction');
  return project;
}

/** Writes a game in the style of a first tutorial: a global Phaser, variables at the top, and a score in the page. */
export function writeScriptGame(project) {
  project.write('index.html', '<div id="game"></div><p id="score">0</p><script src="game.js"></script>');
  project.write(
    'game.js',
    `export const config = { type: Phaser.AUTO, parent: 'game', width: 160, height: 80, physics: { default: 'arcade' }, scene: { create, update } };
    export var player, slime;
    export let { lives, slimeHealth } = { lives: 3, slimeHealth: 5 };
    let score = 0;
    const held = {};
    const bites = [];

    window.addEventListener('keydown', (event) => {
      held[event.key] = true;
      if (event.key !== 'x' || Math.abs(player.x - slime.x) > 60) return;
      slimeHealth--;
      document.getElementById('score').textContent = ++score;
    });
    window.addEventListener('keyup', (event) => { held[event.key] = false; });

    function create() {
      player = this.physics.add.sprite(40, 40, '__WHITE');
      slime = this.physics.add.sprite(80, 40, '__WHITE');
      this.time.addEvent({ delay: 30000, loop: true, callback: () => { lives = 3 - bites.push(score); } });
    }

    function update() {
      player.setVelocityX(held.a ? -60 : held.d ? 60 : 0);
    }`,
  );
  project.write(
    'connect.js',
    `import { phaserGame } from 'foekit/phaser/game';
    import { config, lives, player, slime, slimeHealth } from './game.js';

    export default phaserGame({
      name: 'script',
      config,
      keys: { left: 'A', right: 'D', hit: 'X' },
      perspective: 'top-down',
      actors: () => [
        { sprite: player, kind: 'player', team: 'hero', health: lives },
        { sprite: slime, kind: 'slime', team: 'foe', health: slimeHealth },
      ],
    });`,
  );
}
