'use client';

import { redirect } from 'next/navigation';
import { useUser } from '../account/signed-in';
import { tabsOf, useStudy } from './study-layout';

/** The user lands on the first of these that they have. */
const LANDINGS = ['Worklist', 'Results', 'Adjudication', 'People'];

export function StudyHome(): never {
  const study = useStudy();
  const tabs = tabsOf(study, useUser());
  const first = LANDINGS.find((tab) => tabs.includes(tab));
  redirect(first ? `/studies/${study.id}/${first.toLowerCase()}` : '/');
}
