import { sqlBetween } from './schema-engine';
import { committedSchema, currentSchema } from './schema-text';

// Prints the SQL for the next migration: what the schema has gained since the last commit.
process.stdout.write(await sqlBetween(committedSchema(), currentSchema()));
