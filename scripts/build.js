import { build, install } from './make.js';

install();
await build(true);
