// The playground: a page that plays a scene, with drawing, sound and the inspector. It has no game rules of its own.
import { render } from 'preact';
import { App } from './ui/app.js';

render(<App />, document.getElementById('app') as HTMLElement);
