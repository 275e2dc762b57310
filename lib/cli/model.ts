import path from 'node:path';
import type { Command } from 'commander';
import type { InstalledModel } from '@/lib/contracts/models';
import { needsOf } from '@/lib/domain/deltamed/paper/room';
import { InputError } from '@/lib/domain/input-error';
import { addModel, listModels, removeModel } from '@/lib/server/models/models';
import { dataOption, withInstallation, type InstallationOptions } from './installation';
import { formatTable, printResult } from './output';

const SHORT_ID = 12;

const summary = ({
  id,
  manifest,
}: InstalledModel): { id: string; name: string; bytes: number; weightBits: number } => ({
  id,
  name: manifest.name,
  bytes: needsOf(manifest).weightBytes,
  weightBits: manifest.weightBits,
});

const add = (folder: string, options: InstallationOptions): Promise<void> =>
  withInstallation(options, async ({ call }) => {
    const model = summary(await call(addModel, { folder: path.resolve(folder) }));
    printResult(options, model, () => `Added ${model.name} (${model.id.slice(0, SHORT_ID)}).`);
  });

const list = (options: InstallationOptions): Promise<void> =>
  withInstallation(options, async ({ call }) => {
    const models = (await call(listModels, {})).models.map(summary);
    const rows = models.map(({ id, name, bytes, weightBits }) => [
      id.slice(0, SHORT_ID),
      name,
      Math.ceil(bytes / 1e6),
      weightBits,
    ]);
    printResult(options, { models }, () =>
      rows.length > 0 ? formatTable(['Id', 'Name', 'MB', 'Bits'], rows) : 'No model package is installed.',
    );
  });

const remove = (wanted: string, options: InstallationOptions): Promise<void> =>
  withInstallation(options, async ({ call }) => {
    const models = (await call(listModels, {})).models.map(summary);
    const [model, another] = models.filter(({ id, name }) =>
      [id, id.slice(0, SHORT_ID), name].includes(wanted),
    );
    if (!model) throw new InputError(`No model "${wanted}" is installed.`);
    if (another) throw new InputError(`Several models are named "${wanted}". Give the id.`);
    await call(removeModel, { modelId: model.id });
    printResult(options, model, () => `Removed ${model.name}.`);
  });

export function addModelCommand(program: Command): void {
  const model = program.command('model').description("manage packages of the paper's DeltaMed");
  const command = (name: string, description: string): Command =>
    model.command(name).description(description).addOption(dataOption()).option('--json', 'print JSON');
  command('add', 'check a package and install it').argument('<folder>', 'what the export wrote').action(add);
  command('list', 'list the installed packages').action(list);
  command('remove', 'remove a package').argument('<model>', 'its name or id').action(remove);
}
