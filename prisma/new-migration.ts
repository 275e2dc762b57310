import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { sqlBetween } from './schema-engine';

// Prints the SQL for the next migration: what schema.prisma has gained since the last commit.
const committed = execFileSync('git', ['show', 'HEAD:prisma/schema.prisma'], { encoding: 'utf8' });
process.stdout.write(await sqlBetween(committed, readFileSync('prisma/schema.prisma', 'utf8')));
