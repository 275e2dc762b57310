'use client';

import { redirect } from 'next/navigation';
import { useUser } from '../account/signed-in';
import { tabsOf, useStudy } from './study-layout';

export function StudyHome(): never {
  const study = useStudy();
  const first = tabsOf(study, useUser()).at(0);
  redirect(first ? `/studies/${study.id}/${first.toLowerCase()}` : '/');
}
