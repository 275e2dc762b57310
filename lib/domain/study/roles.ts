/** `adjudicator` is a permission: it goes with any other role, or stands alone. */
export const ROLES = ['physician', 'annotator', 'pi', 'adjudicator'] as const;
export type Role = (typeof ROLES)[number];

/** The roles that get assignments. */
export const READER_ROLES = ['physician', 'annotator'] as const;
export type ReaderRole = (typeof READER_ROLES)[number];

export const ROLE_LABELS: Record<Role, string> = {
  physician: 'Physician',
  annotator: 'Annotator',
  pi: 'PI',
  adjudicator: 'Adjudicator',
};
