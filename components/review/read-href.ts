import type { ReaderRole } from '@/lib/domain/study/roles';

const PAGES: Record<ReaderRole, string> = { physician: 'read', annotator: 'curate' };

export const readHref = (role: ReaderRole, assignmentId: string): string => `/${PAGES[role]}/${assignmentId}`;
