/*
 * What `zod` is in pages and workers: see next.config.js. Zod tries `new Function` as it makes its first schema,
 * which the content security policy refuses and reports.
 */
import { config } from 'zod/v4';

config({ jitless: true });

export * from 'zod/v4';
