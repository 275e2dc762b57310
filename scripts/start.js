import { build, install } from './make.js';

install();
await build();

process.env.DELTAREAD_DEMO ??= 'auto';
process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/deltaread.js', import.meta.url).href);
