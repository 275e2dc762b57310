import { z } from 'zod';
import { TIMEPOINT_LABELS, TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask, Prompt } from '@/lib/domain/prompt';
import type { ChangeType, Report } from '../change-event';
import { extractEvents } from '../extract-events';
import { SECTIONS } from '../reading/statements';
import { traced, type Source, type Written } from '../synthesis/traced';
import { byNumber, numberedSentences } from './numbered-sentences';

export const SYNTHESIS_PROMPT_VERSION = '1';

const INSTRUCTIONS = `Write a difference report from two CT reports of one patient: the baseline and the follow-up. Use only what they say.
"findings" has one sentence for each finding: first what is unchanged, then what differs. Keep sides, sites and sizes exact.
"impression" has two to four sentences on the changes that matter most.
With each sentence, list the numbers of the source sentences that it rests on.
A finding is new only if the baseline rules it out or the follow-up calls it new. It has resolved only if the follow-up rules it out or says so. If one report is silent about it, write that it is "not mentioned" there.`;

const EXAMPLES = [
  {
    data: {
      baseline: { A1: 'A 14 mm cyst in the left kidney.', A2: 'No ascites.', A3: 'Hiatal hernia.' },
      followup: { B1: 'Moderate ascites.', B2: 'The left renal cyst measures 21 mm.' },
    },
    reply: {
      findings: [
        { sources: ['A1', 'B2'], text: 'The cyst in the left kidney has grown from 14 mm to 21 mm.' },
        { sources: ['A2', 'B1'], text: 'Moderate ascites is new.' },
        { sources: ['A3'], text: 'The hiatal hernia is not mentioned in the follow-up report.' },
      ],
      impression: [
        { sources: ['A2', 'B1'], text: 'New ascites.' },
        { sources: ['A1', 'B2'], text: 'Larger left renal cyst.' },
      ],
    },
  },
];

type Reply = Record<keyof Report, { sources: string[]; text: string }[]>;

function promptFor(labels: string[]): Prompt<Reply> {
  const sentence = z.object({
    sources: z.array(z.enum(labels)).min(1).max(labels.length),
    text: z.string().trim().min(1).max(600),
  });
  return {
    instructions: INSTRUCTIONS,
    examples: EXAMPLES,
    reply: z.object({
      findings: z
        .array(sentence)
        .min(1)
        .max(2 * labels.length),
      impression: z.array(sentence).min(1).max(4),
    }),
    maxTokens: Math.min(4096, 384 + 64 * labels.length),
  };
}

const typesIn = (findings: string, lexicon: Lexicon): ChangeType[] =>
  extractEvents({ findings, impression: '' }, lexicon).events.map(({ type }) => type);

/** A change needs both reports, or the follow-up's own word. Otherwise silence was taken for absence. */
function isOneSided(types: ChangeType[], sources: Source[], lexicon: Lexicon): boolean {
  if (new Set(sources.map(({ timepoint }) => timepoint)).size === 2) return false;
  const stated = sources.flatMap(({ timepoint, quote }) =>
    timepoint === 'followup' ? typesIn(quote, lexicon) : [],
  );
  return types.some((type) => !stated.includes(type));
}

export async function askSynthesis(
  reports: Record<Timepoint, Report>,
  ask: Ask,
  lexicon: Lexicon,
): Promise<Written> {
  const byLabel = new Map<string, Source>();
  const numbered = (timepoint: Timepoint, prefix: string): Record<string, string> => {
    const sentences = numberedSentences(reports[timepoint], lexicon);
    const data = byNumber(sentences, prefix);
    Object.keys(data).forEach((label, at) => {
      const { span } = sentences[at];
      byLabel.set(label, {
        timepoint,
        ...span,
        quote: reports[timepoint][span.section].slice(span.start, span.end),
      });
    });
    return data;
  };
  const data = { baseline: numbered('baseline', 'A'), followup: numbered('followup', 'B') };
  for (const timepoint of TIMEPOINTS) {
    if (Object.keys(data[timepoint]).length === 0)
      throw new InputError(
        `The ${TIMEPOINT_LABELS[timepoint].toLowerCase()} report has no sentence of findings.`,
      );
  }
  const reply = await ask(promptFor([...byLabel.keys()]), data);
  const drafts = SECTIONS.flatMap((section) =>
    reply[section].map(({ text, sources: labels }) => {
      const sources = [...byLabel].filter(([label]) => labels.includes(label)).map(([, source]) => source);
      const types = typesIn(text, lexicon);
      return {
        section,
        text: /[.!?]$/.test(text) ? text : `${text}.`,
        type: types.length === 1 ? types[0] : null,
        basis: isOneSided(types, sources, lexicon) ? ('oneSided' as const) : ('cited' as const),
        sources,
      };
    }),
  );
  const unread = [...byLabel.values()].filter(
    (source) => !drafts.some(({ sources }) => sources.includes(source)),
  );
  return { ...traced(drafts), unread };
}
