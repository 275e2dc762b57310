import type { Timepoint } from '@/lib/domain/imaging/volume';
import { builtInLexicon, type Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { ChangeEvent, ChangeType, Report } from '../change-event';
import { engineOf, type Engine } from '../engine';
import { sentencesIn } from '../reading/passage';
import { isSameSpan, SECTIONS } from '../reading/statements';
import { compareInventories, type Basis, type Comparison } from './compare';
import { inventoryOf, type Inventory } from './inventory';
import { capitalised, findingSentence, impressionItem, nameOf } from './sentences';
import { splitSides } from './sides';
import { traced, type Source, type TracedSentence, type Written } from './traced';

export interface Synthesis extends Written {
  engine: Engine;
  events: ChangeEvent[];
}

/** CT-ΔBench's order. Other organs follow. */
const ORDER = [
  'airway',
  'mediastinum',
  'hilum',
  'pleura',
  'pericardium',
  'heart',
  'coronary artery',
  'aorta',
  'pulmonary artery',
  'lung',
];
const OPEN: Basis[] = ['conflict', 'inGroup', 'onlyFollowup', 'onlyBaseline'];
const MOST_LISTED = 4;

function rankOf({ type, basis, subject: { description } }: Comparison): number {
  const isUnchanged = type === 'STABLE' || basis === 'absentInBoth' || basis === 'normalInBoth';
  const organ = ORDER.indexOf(description.finding === 'lymph node' ? 'mediastinum' : description.organs[0]);
  return (isUnchanged ? 0 : type ? 100 : 200) + (organ < 0 ? ORDER.length : organ);
}

interface Draft {
  text: string;
  from: Comparison[];
}

/** What worsened, what improved, what stayed and what cannot be told: two to four sentences. */
function impressionOf(all: Comparison[], lexicon: Lexicon): Draft[] {
  const ofTypes = (...types: ChangeType[]): Comparison[] =>
    types.flatMap((type) => all.filter((one) => one.type === type));
  const isLesion = ({ subject: { description } }: Comparison): number =>
    Number(description.finding !== null && lexicon.kindsOf(description.finding).includes('lesion'));
  const listed = (from: Comparison[], opening = '', most = Infinity): Draft[] => {
    const shown =
      from.length > most ? from.toSorted((a, b) => isLesion(b) - isLesion(a)).slice(0, most) : from;
    const items = [
      ...new Set(shown.map(impressionItem)),
      ...(from.length > most ? ['see the findings for the rest'] : []),
    ];
    return from.length > 0 ? [{ text: `${capitalised(opening + items.join('; '))}.`, from: shown }] : [];
  };
  const orNone = (drafts: Draft[], text: string): Draft[] =>
    drafts.length > 0 ? drafts : [{ text, from: all }];
  const open = all.filter(({ basis }) => OPEN.includes(basis));
  return [
    ...orNone(listed(ofTypes('NEW', 'INCREASED')), 'The reports establish no new or enlarging finding.'),
    ...orNone(
      listed(ofTypes('RESOLVED', 'DECREASED')),
      'The reports establish no resolved or improving finding.',
    ),
    ...listed(ofTypes('STABLE'), '', MOST_LISTED),
    ...listed(open, 'change cannot be determined from the reports for: ', 2 * MOST_LISTED),
  ];
}

function sourcesOf(from: Comparison[], reports: Record<Timepoint, Report>): Source[] {
  return (['baseline', 'followup'] as const).flatMap((timepoint) =>
    from
      .flatMap((comparison) => comparison[timepoint]?.spans ?? [])
      .filter((span, at, all) => all.findIndex((other) => isSameSpan(span, other)) === at)
      .map((span) => ({
        timepoint,
        ...span,
        quote: reports[timepoint][span.section].slice(span.start, span.end),
      })),
  );
}

function unreadIn(timepoint: Timepoint, report: Report, inventory: Inventory, lexicon: Lexicon): Source[] {
  const { present, implied, absent, normal } = inventory;
  const read = [...present, ...implied, ...absent, ...normal].flatMap(({ spans }) => spans);
  return SECTIONS.flatMap((section) =>
    sentencesIn(report[section], lexicon)
      .filter(
        ({ start }) =>
          !read.some((span) => span.section === section && span.start <= start && start < span.end),
      )
      .map(({ start, end }) => ({
        timepoint,
        section,
        start,
        end,
        quote: report[section].slice(start, end),
      })),
  );
}

/** A difference report from two single-date reports. What one of them leaves out is never taken as absent. */
export function synthesize(
  baseline: Report,
  followup: Report,
  lexicon: Lexicon = builtInLexicon(),
): Synthesis {
  const [then, now] = [inventoryOf(baseline, lexicon), inventoryOf(followup, lexicon)];
  const comparisons = compareInventories(
    splitSides(then, now, lexicon),
    splitSides(now, then, lexicon),
    lexicon,
  ).sort((a, b) => rankOf(a) - rankOf(b));
  const drafts: Parameters<typeof traced>[0] = [];
  const write = (
    section: keyof Report,
    { text, from }: Draft,
    said: Pick<TracedSentence, 'type' | 'basis'>,
  ): void => {
    drafts.push({ text, ...said, section, sources: sourcesOf(from, { baseline, followup }) });
  };

  const findings = new Map<string, Comparison[]>();
  for (const comparison of comparisons) {
    const text = findingSentence(comparison);
    findings.set(text, [...(findings.get(text) ?? []), comparison]);
  }
  for (const [text, from] of findings)
    write('findings', { text, from }, { type: from[0].type, basis: from[0].basis });
  const summary = { type: null, basis: 'summary' } as const;
  if (findings.size === 0)
    write('findings', { text: 'The reports hold nothing that could be compared.', from: [] }, summary);
  for (const draft of impressionOf(comparisons, lexicon)) write('impression', draft, summary);

  const events = comparisons.flatMap((one) =>
    one.type ? { type: one.type, text: nameOf(one).replace(/^possible /, '') } : [],
  );
  return {
    engine: engineOf('built-in-synthesis', lexicon),
    ...traced(drafts),
    events: [...new Map(events.map((event) => [`${event.type} ${event.text}`, event])).values()],
    unread: [
      ...unreadIn('baseline', baseline, then, lexicon),
      ...unreadIn('followup', followup, now, lexicon),
    ],
  };
}
