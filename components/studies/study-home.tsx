'use client';

import { redirect } from 'next/navigation';
import { useUser } from '../account/signed-in';
import { tabsOf, useStudy } from './study-layout';

export function StudyHome(): never {
  const study = useStudy();
  redirect(`/studies/${study.id}/${tabsOf(study, useUser())[0].toLowerCase()}`);
}
