'use client';

import type { ReactNode } from 'react';
import { useStudy } from '../studies/study-layout';
import { AuditTrail } from './audit-trail';

export function StudyAuditPage(): ReactNode {
  return <AuditTrail studyId={useStudy().id} />;
}
