import { BYTES, JSON_LINES, CSV, type Texts } from './operation-text';

export const INSTALLATION_TEXTS: Texts = {
  server: {
    about: 'Health, metrics and this document.',
    operations: {
      health: { summary: 'Check that the process is ready and reaches its database', security: [] },
      alive: { summary: 'Check that the process answers', security: [] },
      metrics: {
        summary: "Get this process's metrics, in Prometheus's format",
        gives: 'text/plain',
        security: ['metricsToken', 'apiToken', 'session'],
      },
      openApi: { summary: 'Get this document', gives: 'application/json', security: [] },
    },
  },
  accounts: {
    about: 'Signing in, accounts and invitations.',
    operations: {
      session: { summary: 'Say who is signed in', security: [] },
      signIn: { summary: 'Sign in with a password', security: [] },
      signOut: { summary: 'Sign out', security: [] },
      signInToDemo: { summary: 'Sign in to the demo study, from this machine only', security: [] },
      stayActive: 'Put off the idle sign-out',
      clearCache: { summary: 'Have the browser clear its cache of this site', security: [] },
      listUsers: "List the installation's accounts",
      inviteAdministrator: 'Make a one-time link for a new administrator',
      invite: 'Make a one-time link that gives a role in a study',
      viewInvitation: { summary: 'See what an invitation offers', security: [] },
      acceptInvitation: {
        summary: 'Accept an invitation, with a new account or the current one',
        security: [],
      },
    },
  },
  signIn: {
    about: 'OpenID Connect and two-step sign-in.',
    operations: {
      giveCode: { summary: 'Finish signing in with a one-time code', security: [] },
      startAtProvider: { summary: "Get the address of a provider's sign-in page", security: [] },
      returnFromProvider: { summary: 'Come back from a provider', redirects: true, security: [] },
      ways: "List the caller's ways to sign in",
      linkProvider: "Begin to link a provider to the caller's account",
      unlinkProvider: 'Unlink a provider',
      startTwoStep: 'Get a secret for an authenticator app',
      confirmTwoStep: 'Turn on two-step sign-in, and get recovery codes',
      endTwoStep: 'Turn off two-step sign-in',
      renewRecoveryCodes: 'Replace the recovery codes',
      resetTwoStep: "Turn off another account's two-step sign-in",
      settings: "Get the installation's settings for signing in",
    },
  },
  tokens: {
    about: "The caller's API tokens.",
    operations: {
      list: 'List API tokens',
      create: 'Make an API token, which is shown only this once',
      revoke: 'Revoke an API token',
    },
  },
  people: {
    about: "A study's members, and each person's own profile.",
    operations: {
      members: "List a study's members",
      setRoles: "Set a member's roles",
      setMemberActive: 'Deactivate or reactivate a member',
      setExperience: "Set a member's specialty and experience",
      openInvitations: "List a study's unused invitations",
      withdrawInvitation: 'Withdraw an invitation',
      profile: "Get the caller's profile",
      setProfile: "Change the caller's profile",
      changePassword: "Change the caller's password",
      setAccountActive: 'Deactivate or reactivate an account',
      makeResetLink: 'Make a one-time link that sets a new password',
      viewReset: { summary: 'See whose password a link sets', security: [] },
      resetPassword: { summary: 'Set a new password with a link', security: [] },
    },
  },
  preferences: {
    about: "The caller's own settings.",
    operations: { get: "Get the viewer's preferences", set: "Set the viewer's preferences" },
  },
  audit: {
    about: "Who did what, newest first. The installation's trail has what belongs to no study.",
    operations: {
      ofStudy: "List a study's audit trail",
      exportStudy: { summary: "Export a study's audit trail", gives: CSV },
      ofInstallation: "List the installation's audit trail",
      exportInstallation: { summary: "Export the installation's audit trail", gives: CSV },
    },
  },
  modelEndpoints: {
    about: 'The language models that an administrator has named.',
    operations: {
      list: 'List the endpoints of language models',
      add: 'Add an endpoint',
      change: 'Change an endpoint',
      remove: 'Remove an endpoint',
      test: "Ask an endpoint one fixed question, which holds no patient's data",
    },
  },
  encoders: {
    about: 'The text encoders behind the similarity metrics.',
    operations: {
      list: 'List the chosen encoders',
      choose: 'Choose an encoder, fetch it and try it',
      remove: 'Remove an encoder',
    },
  },
  installation: {
    about: 'Backups, the disk and the database.',
    operations: {
      status: 'Get the last backup, the free disk and the quick checks',
      dump: {
        summary: 'Dump the database',
        description: 'Only for `deltaread backup` and `doctor` on the server.',
        gives: JSON_LINES,
      },
      noteBackup: {
        summary: 'Note a finished backup',
        description: 'Only for `deltaread backup` on the server.',
      },
    },
  },
  models: {
    about: "DeltaMed's model packages.",
    operations: {
      list: 'List the model packages',
      add: 'Add a package from a folder on the server',
      remove: 'Remove a package',
      file: { summary: 'Get one file of a package', gives: BYTES },
    },
  },
};
