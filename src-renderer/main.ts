import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './ui/tokens.css';
import './ui/base.css';
import { mount } from 'svelte';
import App from './frame/App.svelte';
import { actOnce } from './ui/single-action.ts';

actOnce(window);
mount(App, { target: document.getElementById('app') ?? document.body });
