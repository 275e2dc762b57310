import { Option, type Command } from 'commander';
import { InputError } from '@/lib/domain/input-error';
import { ROLES, type Role } from '@/lib/domain/study/roles';
import { invite, inviteAdministrator } from '@/lib/server/auth/invitations';
import { makeResetLink } from '@/lib/server/auth/passwords';
import { listUsers } from '@/lib/server/people/accounts';
import { dataOption, requireStudyNamed, withInstallation, type InstallationOptions } from './installation';
import { formatTable, printResult } from './output';

function list(options: InstallationOptions): Promise<void> {
  return withInstallation(options, async ({ call }) => {
    const { users } = await call(listUsers, {});
    const rows = users.map(({ name, email, isAdmin, deactivatedAt }) => [
      name,
      email,
      isAdmin ? 'yes' : '',
      deactivatedAt ? 'yes' : '',
    ]);
    printResult(options, { users }, () =>
      formatTable(['Name', 'Email', 'Administrator', 'Deactivated'], rows),
    );
  });
}

function printLink(
  options: InstallationOptions & { study?: string; role?: Role; admin?: boolean },
  command: Command,
): Promise<void> {
  const { study, role, admin } = options;
  if (!admin && !(study && role)) command.error('error: give --study and --role, or --admin');
  return withInstallation(options, async (installation) => {
    const { path, expiresAt } =
      study && role
        ? await installation.call(invite, {
            studyId: (await requireStudyNamed(installation, study)).id,
            role,
          })
        : await installation.call(inviteAdministrator, {});
    const link = installation.url + path;
    printResult(options, { link, expiresAt }, () => link);
  });
}

function printResetLink(email: string, options: InstallationOptions): Promise<void> {
  return withInstallation(options, async ({ call, url }) => {
    const user = (await call(listUsers, {})).users.find((each) => each.email === email.trim().toLowerCase());
    if (!user)
      throw new InputError(`No account has the email ${email}. \`deltaread user list\` shows them all.`);
    const { path, expiresAt } = await call(makeResetLink, { userId: user.id });
    printResult(options, { link: url + path, expiresAt }, () => url + path);
  });
}

export function addUserCommand(program: Command): void {
  const user = program.command('user').description('list and invite people, and reset passwords');
  user
    .command('list')
    .description('list the accounts')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(list);
  user
    .command('invite')
    .description('print a one-time link that makes an account')
    .option('--study <name>', 'the study to join')
    .addOption(new Option('--role <role>', 'the role in it').choices(ROLES))
    .addOption(new Option('--admin', 'make an administrator').conflicts(['study', 'role']))
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(printLink);
  user
    .command('reset-password')
    .description('print a one-time link with which a person sets a new password')
    .argument('<email>', 'of their account')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(printResetLink);
}
