import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { URI } from 'otpauth';
import { expect, expectTypeOf, onTestFinished, test, vi } from 'vitest';
import { API_ROOT } from '@/lib/contracts/endpoint';
import { signInApi } from '@/lib/contracts/sign-in';
import { targetOf } from '@/lib/server/http/target';
import { writeOwner } from '@/lib/server/storage/data-folder';
import type { moveStore } from '@/lib/server/storage/move-store';
import { exampleFiles, ON_AN_INSTALLATION, ON_FILES } from '@/lib/testing/pins/command-examples';
import { fieldsOfValue } from '@/lib/testing/pins/fields';
import { expectPinned, type Pin } from '@/lib/testing/pins/pin';
import { runCommand } from '@/lib/testing/run-command';
import { onEachDatabase } from '@/lib/testing/test-app';
import { routeModule } from '@/lib/testing/test-client';
import { temporaryFolder } from '@/lib/testing/write-temporary';

// Importing main.ts would run it.
const named = readFileSync('lib/cli/main.ts', 'utf8').matchAll(/import\('\.\/([\w-]+)'\)\)\.(\w+)/g);
const ADDERS: ((program: Command) => void)[] = await Promise.all(
  [...named].map(
    async ([, file, name]) => (await import(path.join(import.meta.dirname, `${file}.ts`)))[name],
  ),
);

const leavesOf = (parent: Command, prefix = ''): [string, Command][] =>
  parent.commands.flatMap((command) => {
    const name = prefix + command.name();
    return command.commands.length > 0 ? leavesOf(command, `${name} `) : [[name, command]];
  });

function callOf({ options, registeredArguments }: Command): Pin[string] {
  const words = (isRequired: boolean, choices: string[] = []) => [
    ...(isRequired ? ['required'] : []),
    ...choices.map((choice) => JSON.stringify(choice)),
  ];
  return Object.fromEntries([
    ...registeredArguments.map(({ required, argChoices }, at) => [
      `in.${at + 1}`,
      words(required, argChoices),
    ]),
    ...options.map(({ long, mandatory, argChoices }) => [`in.${long}`, words(mandatory, argChoices)]),
  ]);
}

/** A running server, as far as the commands can tell. */
async function fetchFromRoutes(url: string, init: RequestInit): Promise<Response> {
  const request = new Request(url, init);
  const { pathname } = new URL(url);
  const { path: template, method } = targetOf({ method: request.method, url: pathname }).endpoint!;
  const params = new RegExp(API_ROOT + template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')).exec(pathname)!.groups;
  return (await routeModule(template))[method](request, { params: Promise.resolve({ ...params }) });
}

onEachDatabase(
  (installation) => {
    test("each command's flags and JSON keep what they have promised", async () => {
      const { config, app } = installation;
      const person = await installation.administrator();
      const { uri } = await person.call(signInApi.startTwoStep, {});
      await person.call(signInApi.confirmTwoStep, { code: URI.parse(uri).generate() });
      const standIns: Record<string, string> = { EMAIL: person.email };
      const folder = temporaryFolder(exampleFiles());
      await writeOwner(config.dataFolder, { url: 'http://localhost', token: app.operatorToken });
      vi.stubEnv('DELTAREAD_DATA', config.dataFolder);
      vi.stubEnv('DATABASE_URL', '');
      vi.stubGlobal('fetch', fetchFromRoutes);
      onTestFinished(() => void vi.unstubAllGlobals());

      const program = new Command();
      for (const add of ADDERS) add(program);
      const pin: Pin = Object.fromEntries(
        leavesOf(program).map(([name, command]) => [name, callOf(command)]),
      );
      for (const [name, rest] of Object.entries({ ...ON_FILES, ...ON_AN_INSTALLATION })) {
        const json = pin[name.split(' --')[0]]['in.--json'] ? '--json' : '';
        const words = `${name} ${rest} ${json}`.split(' ').filter(Boolean);
        const call = words.map((word) => standIns[word] ?? word.replace('@', () => folder));
        const { out } = await runCommand(ADDERS, call.join(' '));
        const printed = JSON.parse(out.split('\n')[0]);
        if (name === 'model add') standIns.MODEL = printed.id;
        // Below its sections, the lexicon's keys are its words.
        const fields = Object.entries(fieldsOfValue(printed)).filter(
          ([field]) => name !== 'lexicon' || field.split('.').length <= 2,
        );
        pin[name] = { ...pin[name], ...Object.fromEntries(fields) };
      }
      const unshown = Object.keys(pin).filter((name) => pin[name]['in.--json'] && !pin[name].out);
      // That one needs a bucket, so its type stands in for an example.
      expect(unshown, 'see lib/testing/pins/command-examples.ts').toEqual(['store move']);
      expectTypeOf<ReturnType<typeof moveStore>>().resolves.toExtend<{ files: number; bytes: number }>();
      await expectPinned('commands', pin);
    });
  },
  ['embedded'],
);
