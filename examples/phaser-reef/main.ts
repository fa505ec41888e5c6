import Phaser from 'phaser';
import { config } from './reef.js';

// This is for a look around from the browser's console.
Object.assign(window, { game: new Phaser.Game(config) });
