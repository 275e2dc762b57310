import { z } from 'zod';
import { SENIORITIES, type Experience } from '@/lib/domain/study/experience';
import { ROLES } from '@/lib/domain/study/roles';
import { endpoint, nothing } from './endpoint';
import { id, label, text, timestamp } from './values';

export const MIN_PASSWORD_LENGTH = 10;
export const roleSchema = z.enum(ROLES);
export const userKindSchema = z.enum(['person', 'demo', 'simulated']);

export const email = text(254).trim().toLowerCase().pipe(z.email('is not an email address'));
export const newPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `must have at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(128);
export const token = z.string().max(100);

export const userSchema = z.object({
  id,
  name: z.string(),
  email: z.string(),
  kind: userKindSchema,
  isAdmin: z.boolean(),
});
export type User = z.infer<typeof userSchema>;

export const providerSchema = z.object({ id, name: z.string() });
export type Provider = z.infer<typeof providerSchema>;

const timeLeftSchema = z.object({
  /** Until the server ends the session, unless its person does something. */
  secondsLeft: z.number(),
  /** The setting. Null where nobody is signed out for being idle. */
  idleSeconds: z.number().nullable(),
  /** False where it is the session's age that ends it, which no activity changes. */
  canExtend: z.boolean(),
});
export type TimeLeft = z.infer<typeof timeLeftSchema>;

/** With `needsCode`, nobody is signed in until `POST /session/code` has had one. */
export const admissionSchema = z.object({ needsCode: z.boolean() });
export type Admission = z.infer<typeof admissionSchema>;

export const sessionSchema = z.object({
  user: userSchema.nullable(),
  /** Whether this visitor may sign in to the demo study with one click. */
  demoOffered: z.boolean(),
  hasAdministrator: z.boolean(),
  ...admissionSchema.shape,
  /** The OpenID Connect providers with which one can sign in. */
  providers: z.array(providerSchema),
  /** Null without a browser's session. */
  timeLeft: timeLeftSchema.nullable(),
});
export type Session = z.infer<typeof sessionSchema>;

export const experienceSchema = z.object({
  specialty: text(100).trim().nullable(),
  seniority: z.enum(SENIORITIES).nullable(),
  experienceYears: z
    .int('must be a whole number')
    .min(0, 'must not be negative')
    .max(70, 'must be at most 70')
    .nullable(),
}) satisfies z.ZodType<Experience>;

const accountSchema = userSchema.extend({ deactivatedAt: timestamp.nullable(), hasTwoStep: z.boolean() });
export type Account = z.infer<typeof accountSchema>;

export const linkSchema = z.object({ path: z.string(), expiresAt: timestamp });

export const accountsApi = {
  health: endpoint('GET', '/health', nothing, z.object({ status: z.literal('ok') })),
  session: endpoint('GET', '/session', nothing, sessionSchema),
  signIn: endpoint('POST', '/session', z.object({ email, password: z.string().max(128) }), admissionSchema),
  /** Puts off the idle sign-out. So does any change; reading does not, since pages poll. */
  stayActive: endpoint('POST', '/session/activity', nothing, timeLeftSchema),
  signOut: endpoint('DELETE', '/session', nothing, nothing),
  /** Only answers with `Clear-Site-Data`, for a browser whose session has ended by itself. */
  clearCache: endpoint('DELETE', '/session/cache', nothing, nothing),
  signInToDemo: endpoint('POST', '/session/demo', z.object({ role: roleSchema }), z.object({ studyId: id })),
  listUsers: endpoint('GET', '/users', nothing, z.object({ users: z.array(accountSchema) })),
  inviteAdministrator: endpoint('POST', '/invitations', nothing, linkSchema),
  invite: endpoint(
    'POST',
    '/studies/{studyId}/invitations',
    z.object({ studyId: id, role: roleSchema }),
    linkSchema,
  ),
  // The token travels in the body, to stay out of proxies' logs.
  viewInvitation: endpoint(
    'POST',
    '/invitations/view',
    z.object({ token }),
    z.object({ studyName: z.string().nullable(), role: roleSchema.nullable() }),
  ),
  acceptInvitation: endpoint(
    'POST',
    '/invitations/accept',
    /** Without `account`, the signed-in user accepts. */
    z.object({
      token,
      account: experienceSchema.partial().extend({ name: label, email, password: newPassword }).optional(),
    }),
    z.object({ studyId: id.nullable() }),
  ),
};
