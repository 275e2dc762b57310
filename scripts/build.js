import { build, install } from './prepare.js';

install();
await build(true);
