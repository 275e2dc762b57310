import { GraduationCap, NotebookText, Sparkles, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Assignment } from '@/lib/contracts/reading';
import { CalibrationFeedback } from './calibration-feedback';
import { ClinicalNotes } from './clinical-notes';
import { UnaidedLock } from './unaided-lock';

export const MODEL_TAB = 'DeltaMed';
export const FEEDBACK_TAB = 'Feedback';

interface SideTab {
  name: string;
  Icon: LucideIcon;
  content: ReactNode;
}

/** The task panel's tabs that hold nothing to answer. */
export function sideTabsOf(assignment: Assignment, isFinished: boolean, model: ReactNode): SideTab[] {
  const { notes, feedback, protocol, unaidedLocked } = assignment;
  const modelWaits = protocol.deltaMed === 'afterLock' && !unaidedLocked;
  const tabs: SideTab[] = [
    { name: 'Notes', Icon: NotebookText, content: notes.length > 0 && <ClinicalNotes {...assignment} /> },
    {
      name: MODEL_TAB,
      Icon: Sparkles,
      content: model && modelWaits ? <UnaidedLock assignment={assignment} isFinished={isFinished} /> : model,
    },
    { name: FEEDBACK_TAB, Icon: GraduationCap, content: feedback && <CalibrationFeedback {...feedback} /> },
  ];
  return tabs.filter(({ content }) => content);
}
