// Runs a Phaser game in Node: with a renderer that is never asked to draw, and with assets from the disk.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type Phaser from 'phaser';
import { refuse } from '../../../core/index.js';
import type { PhaserHost, PhaserModule } from '../host.js';
import { deliverFiles, explainFailure, readAssetsFrom } from './files.js';
import { INERT, SilentAudioContext } from './page.js';

export function nodeHost(given: string | URL | undefined, name: string): PhaserHost {
  const assets = assetsFolder(given, `${name} › assets`);
  return {
    assets,
    isShown: false,
    prepare(game, phaser) {
      readAssetsFrom(assets);
      // Phaser's HEADLESS has no renderer at all, and much ordinary code fails without one, such as generateTexture.
      Object.assign(game.config, {
        renderType: phaser.CANVAS,
        canvas: null,
        context: null,
        loaderImageLoadType: 'HTMLImageElement',
        loaderMaxRetries: 0,
      });
      // There is no window to fit the game to.
      Object.assign(game.config, { scaleMode: phaser.Scale.NONE, autoCenter: phaser.Scale.NO_CENTER });
      game.scale.step = () => {};
      game.events.once('boot', () => Object.assign(game.renderer, { pipelines: INERT, renderNodes: INERT }));
      game.events.once('boot', () => Object.assign(game.sound, { context: SilentAudioContext(), destination: INERT }));
      stubWebGlEffects(phaser);
    },
    deliverFiles,
    explainFailure,
  };
}

/**
 * Finds the folder of a game's assets. Paths start from the game's file if the command has said which file it is
 * loading. Otherwise, as in a user's own test, they start from the working folder.
 */
function assetsFolder(given: string | URL | undefined, place: string): string {
  const file = Reflect.get(globalThis, Symbol.for('foekit.gameFile')) as string | undefined;
  const start = file ? dirname(file) : resolve();
  if (given === undefined) {
    for (let folder = start; ; folder = dirname(folder)) {
      if (existsSync(join(folder, 'public'))) return join(folder, 'public');
      if (existsSync(join(folder, 'package.json')) || folder === dirname(folder)) return start;
    }
  }
  if (/^(?!file:)\w+:\/\//.test(String(given)))
    refuse('definition', place, `${given} is not on this computer. Give the folder that holds a copy of the assets.`);
  const folder = resolve(start, String(given).startsWith('file:') ? fileURLToPath(given) : String(given));
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  const advice = "Give the one that the game's addresses start from.";
  return refuse('definition', place, `there is no folder ${folder}. ${advice}`);
}

/**
 * With the canvas renderer Phaser skips its effects, and `getPostPipeline` and `enableFilters` give a game nothing to
 * set up. This makes them give harmless objects instead.
 */
function stubWebGlEffects(phaser: PhaserModule): void {
  const { GameObjects, Cameras } = phaser;
  for (const each of [...Object.values(GameObjects), Cameras.Scene2D.Camera]) {
    const prototype = (each as { prototype?: Record<string, unknown> }).prototype;
    if (prototype && Object.hasOwn(prototype, 'getPostPipeline')) prototype.getPostPipeline = () => INERT;
    if (prototype && Object.hasOwn(prototype, 'enableFilters')) {
      prototype.enableFilters = function (this: Phaser.GameObjects.GameObject) {
        this.filterCamera ??= new Cameras.Scene2D.Camera(0, 0, 1, 1).setScene(this.scene, false) as never;
        return this;
      };
    }
  }
}
