import { Option, type Command } from 'commander';
import { InputError } from '@/lib/domain/input-error';
import { ROLES, type Role } from '@/lib/domain/study/roles';
import { invite, inviteAdministrator } from '@/lib/server/auth/invitations';
import { makeResetLink } from '@/lib/server/auth/passwords';
import { resetTwoStep } from '@/lib/server/auth/two-step';
import { listUsers } from '@/lib/server/people/accounts';
import {
  dataOption,
  requireStudyNamed,
  withInstallation,
  type Installation,
  type InstallationOptions,
} from './installation';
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

async function accountOf({ call }: Installation, email: string): Promise<{ userId: string }> {
  const user = (await call(listUsers, {})).users.find((each) => each.email === email.trim().toLowerCase());
  if (!user)
    throw new InputError(`No account has the email ${email}. \`deltaread user list\` shows them all.`);
  return { userId: user.id };
}

function printResetLink(email: string, options: InstallationOptions): Promise<void> {
  return withInstallation(options, async (installation) => {
    const { path, expiresAt } = await installation.call(makeResetLink, await accountOf(installation, email));
    const link = installation.url + path;
    printResult(options, { link, expiresAt }, () => link);
  });
}

function turnOffTwoStep(email: string, options: InstallationOptions): Promise<void> {
  return withInstallation(options, async (installation) => {
    const account = await accountOf(installation, email);
    await installation.call(resetTwoStep, account);
    printResult(options, account, () => `${email} is signed out, and can sign in without a code.`);
  });
}

export function addUserCommand(program: Command): void {
  const user = program
    .command('user')
    .description('list and invite people, and reset passwords and two-step sign-in');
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
  user
    .command('reset-two-step')
    .description('turn off two-step sign-in for a person who has lost their phone and recovery codes')
    .argument('<email>', 'of their account')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(turnOffTwoStep);
}
