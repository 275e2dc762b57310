/** How the audit trail words its actions. One that is not here is shown by its name. */
export const ACTION_LABELS: Record<string, string> = {
  'account.deactivate': 'Deactivated an account',
  'account.reactivate': 'Reactivated an account',
  'audit.export': 'Exported the audit trail',
  'bulk.start': 'Started a bulk action',
  'bulk.stop': 'Stopped a bulk action',
  'bulk.undo': 'Undid a bulk action',
  'invitation.accept': 'Accepted an invitation',
  'invitation.create': 'Made an invitation link',
  'invitation.withdraw': 'Withdrew an invitation link',
  'item.decide': 'Adjudicated an item',
  'member.deactivate': 'Deactivated a member',
  'member.reactivate': 'Reactivated a member',
  'member.setExperience': 'Set specialty and experience',
  'member.setRoles': 'Set roles',
  'model.show': 'Was shown DeltaMed',
  'password.change': 'Changed their password',
  'password.makeLink': 'Made a password reset link',
  'password.reset': 'Set a password from a reset link',
  'profile.set': 'Changed their profile',
  'read.reopen': 'Reopened a read',
  'read.submit': 'Submitted a read',
  'release.discard': 'Discarded an unfinished release',
  'release.export': 'Exported a release',
  'release.freeze': 'Froze a release',
  'release.start': 'Started a release',
  'session.signIn': 'Signed in',
  'study.create': 'Created the study',
  'study.export': 'Exported the responses',
};

export const actionLabel = (action: string): string =>
  Object.hasOwn(ACTION_LABELS, action) ? ACTION_LABELS[action] : action;
