import Phaser from 'phaser';
import { config } from './config.js';

new Phaser.Game(config);
