import { z } from 'zod';
import { ROLES } from '@/lib/domain/study/roles';
import {
  admissionSchema,
  experienceSchema,
  linkSchema,
  newPassword,
  roleSchema,
  token,
  userSchema,
} from './accounts';
import { endpoint, nothing } from './endpoint';
import { id, label, timestamp } from './values';

const inStudy = z.object({ studyId: id });
const ofUser = z.object({ userId: id });
const ofMember = inStudy.extend(ofUser.shape);

const memberSchema = z.object({
  user: userSchema,
  experience: experienceSchema,
  /** For a deactivated member, those that reactivating gives back. */
  roles: z.array(roleSchema),
  /** As an adjudicator, they may decide cases that they have read. */
  ownCases: z.boolean(),
  deactivatedAt: timestamp.nullable(),
  /** Null for a caller who is no PI, or has reads of their own to finish. */
  reading: z
    .object({
      assigned: z.int(),
      submitted: z.int(),
      activeSeconds: z.int(),
      medianSeconds: z.number().nullable(),
    })
    .nullable(),
});
export type Member = z.infer<typeof memberSchema>;

const invitationSchema = z.object({ id, role: roleSchema.nullable(), expiresAt: timestamp });
const profileSchema = experienceSchema.extend({ name: label });

export const peopleApi = {
  members: endpoint(
    'GET',
    '/studies/{studyId}/members',
    inStudy,
    z.object({ members: z.array(memberSchema) }),
  ),
  setRoles: endpoint(
    'PUT',
    '/studies/{studyId}/members/{userId}',
    ofMember.extend({ roles: z.array(roleSchema).max(ROLES.length), ownCases: z.boolean().optional() }),
    nothing,
  ),
  setMemberActive: endpoint(
    'PUT',
    '/studies/{studyId}/members/{userId}/active',
    ofMember.extend({ active: z.boolean() }),
    nothing,
  ),
  setExperience: endpoint(
    'PUT',
    '/studies/{studyId}/members/{userId}/experience',
    ofMember.extend(experienceSchema.shape),
    nothing,
  ),
  openInvitations: endpoint(
    'GET',
    '/studies/{studyId}/invitations',
    inStudy,
    z.object({ invitations: z.array(invitationSchema) }),
  ),
  withdrawInvitation: endpoint(
    'DELETE',
    '/studies/{studyId}/invitations/{invitationId}',
    inStudy.extend({ invitationId: id }),
    nothing,
  ),

  profile: endpoint('GET', '/profile', nothing, profileSchema),
  setProfile: endpoint('PUT', '/profile', profileSchema, nothing),
  changePassword: endpoint(
    'PUT',
    '/profile/password',
    z.object({ current: z.string().max(128), password: newPassword }),
    nothing,
  ),

  setAccountActive: endpoint(
    'PUT',
    '/users/{userId}/active',
    ofUser.extend({ active: z.boolean() }),
    nothing,
  ),
  makeResetLink: endpoint('POST', '/users/{userId}/password-reset', ofUser, linkSchema),
  // The token travels in the body, to stay out of proxies' logs.
  viewReset: endpoint('POST', '/password-reset/view', z.object({ token }), z.object({ email: z.string() })),
  resetPassword: endpoint(
    'POST',
    '/password-reset',
    z.object({ token, password: newPassword }),
    admissionSchema,
  ),
};
