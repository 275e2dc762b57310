import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Report } from '../change-event';
import { sentencesIn } from '../reading/passage';
import { SECTIONS, type ReportSpan } from '../reading/statements';

export interface NumberedSentence {
  span: ReportSpan;
  /** With the heading that it stands under. */
  text: string;
}

/** A model cites a sentence by its number, since it can neither count characters nor be trusted to quote. */
export const numberedSentences = (report: Report, lexicon: Lexicon): NumberedSentence[] =>
  SECTIONS.flatMap((section) =>
    sentencesIn(report[section], lexicon).map(({ start, end, heading }) => ({
      span: { section, start, end },
      text: (heading && `${heading}: `) + report[section].slice(start, end),
    })),
  );

/** As a prompt gives them: from 1, after the prefix. */
export const byNumber = (sentences: NumberedSentence[], prefix: string): Record<string, string> =>
  Object.fromEntries(sentences.map(({ text }, at) => [`${prefix}${at + 1}`, text]));
