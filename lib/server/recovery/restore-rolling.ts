import { InputError, isInputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { hasEmbeddedDatabase, isDamage, UnreadableDatabase } from '../db/embedded-folder';
import { claimDataFolder } from '../storage/data-folder';
import { explaining } from './failure';
import { reach } from './reach';
import { readDump } from './read-dump';
import { refuseInUse, restoreInto, type RestoreOptions, type RestoreResult } from './restore';
import { newEmbedded } from './restore-target';
import { rollingFolder } from './rolling';
import { findBackup, namingSome, type FoundBackup } from './verify-backup';

/** Without a name, the command must not throw away the last minutes of a database that has nothing wrong. */
async function refuseSound(config: Config, names: string[]): Promise<void> {
  if (!(await hasEmbeddedDatabase(config.dataFolder))) return;
  try {
    const database = await reach(config, { asCopy: true });
    await database.dump().then(readDump).finally(database.close);
  } catch (error) {
    if (error instanceof UnreadableDatabase || isDamage(error)) return;
    throw error;
  }
  throw new InputError(
    `The database can be read, and is newer than any rolling backup. To go back all the same, name one after --rolling:${namingSome(names)}`,
  );
}

/** Comes back from the named rolling backup, or from the newest that is whole. The database is set aside. */
export function restoreRolling(
  config: Config,
  name: string | null,
  options: RestoreOptions = {},
): Promise<RestoreResult> {
  return explaining('No rolling backup was restored.', config, async () => {
    if (config.databaseUrl)
      throw new InputError('Only the embedded database has them, and DATABASE_URL is set.');
    const folder = rollingFolder(config.dataFolder);
    const names = await folder.names();
    if (names.length === 0)
      throw new InputError(
        `${folder.path} holds none. \`deltaread restore FOLDER\` takes a backup of yours.`,
      );
    if (name && !names.includes(name))
      throw new InputError(`None is named ${name}. There are:${namingSome(names)}`);
    await refuseInUse(config);
    if (!name) await refuseSound(config, names);

    const passedOver: string[] = [];
    let found: FoundBackup | undefined;
    for (const each of name ? [name] : names) {
      try {
        await folder.verifyDatabase(each);
        found = await findBackup(folder.pathOf(each));
        break;
      } catch (error) {
        if (!isInputError(error)) throw error;
        passedOver.push(error.message);
      }
    }
    if (!found) throw new InputError(passedOver.join(' '));
    const release = await claimDataFolder(config.dataFolder);
    const result = await restoreInto(newEmbedded(config.dataFolder), config, found, options).finally(release);
    return { ...result, warnings: [...passedOver, ...result.warnings] };
  });
}
