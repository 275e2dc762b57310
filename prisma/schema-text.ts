import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const isSchema = (file: string): boolean => file.endsWith('.prisma');
const git = (...words: string[]): string => execFileSync('git', words, { encoding: 'utf8' });

/** The schema's files as one text. */
export const currentSchema = (): string =>
  readdirSync('prisma', { recursive: true, encoding: 'utf8' })
    .filter(isSchema)
    .map((file) => readFileSync(`prisma/${file}`, 'utf8'))
    .join('\n');

export const committedSchema = (): string =>
  git('ls-tree', '-r', '--name-only', 'HEAD', 'prisma')
    .split('\n')
    .filter(isSchema)
    .map((file) => git('show', `HEAD:${file}`))
    .join('\n');
