import { median } from '@/lib/domain/agreement/means';
import { groupBy } from '@/lib/domain/agreement/units';
import { describeProtocol } from '@/lib/domain/study/describe-protocol';
import { dayOf, plural, whole } from './cells';
import type { Read, Reader } from './study-data';
import type { View } from './view';

const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);

export function readersIn({ study, counted }: View): Reader[] {
  const ids = new Set(counted.map(({ readerId }) => readerId));
  return study.readers.filter(({ id }) => ids.has(id));
}

/** What must be said wherever the figures are shown. */
export function noticesOf(view: View): string[] {
  const simulated = new Set(view.study.readers.filter((reader) => reader.simulated).map(({ id }) => id));
  return [
    view.submitted.some(({ readerId }) => simulated.has(readerId)) &&
      'These figures include simulated readers, whose answers were made by code.',
    view.submitted.some((read) => read.case.synthetic) && 'They include synthetic cases.',
  ]
    .filter((notice) => notice !== false)
    .map((notice, at) => (at === 0 ? notice.replace(/^They/, 'These figures') : notice));
}

function describeReaders(readers: Reader[]): string {
  const tally = (values: (string | null)[]): string =>
    values.every((value) => value === null)
      ? 'not recorded'
      : listed(
          [...groupBy(values, (value) => value ?? 'not recorded')].map(
            ([name, own]) => `${name} (${own.length})`,
          ),
        );
  const years = readers.flatMap(({ experienceYears }) => experienceYears ?? []);
  const experience =
    years.length === 0
      ? 'not recorded'
      : `${Math.min(...years)} to ${Math.max(...years)} years, median ${median(years)}` +
        (years.length < readers.length ? ` (known for ${years.length})` : '');
  const [specialty, seniority] = [
    readers.map((each) => each.specialty),
    readers.map((each) => each.seniority),
  ].map(tally);
  return `The reads are by ${plural(readers.length, 'reader')}. Specialty: ${specialty}; seniority: ${seniority}; experience with CT: ${experience}.`;
}

function describeReads(view: View): string[] {
  const { counted } = view;
  const main = view.assigned.filter(({ purpose }) => purpose === 'main');
  const count = (test: (read: Read) => boolean, what: string): string[] => {
    const found = main.filter(test).length;
    return found === 0 ? [] : [`${whole(found)} ${what}`];
  };
  const missing = [
    ...count(({ submittedAt, withdrawal }) => !submittedAt && !withdrawal, 'not yet submitted'),
    ...count(({ withdrawal }) => withdrawal === 'skipped', 'skipped with a reason'),
    ...count(({ withdrawal }) => withdrawal === 'readerLeft', 'withdrawn when a reader left'),
  ];
  const distinct = (keyOf: (read: Read) => string): number => new Set(counted.map(keyOf)).size;
  const times = Float64Array.from(counted, ({ submittedAt }) => submittedAt ?? 0).sort();
  const curations = counted.filter(({ role }) => role === 'annotator').length;
  const [during, after] = ['during', 'after'].map(
    (when) => counted.filter(({ deltaMed }) => deltaMed === when).length,
  );
  return [
    `The analysis has ${plural(counted.length, 'read')} of ${plural(
      distinct((read) => read.case.id),
      'case',
    )} from ${plural(
      distinct((read) => read.case.patient),
      'patient',
    )}, submitted from ${dayOf(times[0])} to ${dayOf(times[times.length - 1])}.`,
    ...(curations > 0 && curations < counted.length
      ? [`Of these, annotators made ${whole(curations)} in curating questions, and physicians the rest.`]
      : []),
    missing.length > 0
      ? `Assigned reads that are missing: ${listed(missing)}.`
      : 'No assigned read is missing.',
    ...(during > 0 ? [`DeltaMed was consulted during ${plural(during, 'read')}.`] : []),
    ...(after > 0
      ? [
          `In ${plural(after, 'read')} DeltaMed was seen after the answers were locked; the locked answers are analysed.`,
        ]
      : []),
  ];
}

function describeWithdrawals({ study: { withdrawn } }: View): string[] {
  if (!withdrawn?.patients) return [];
  const { patients, cases, casesInSample, submittedReads } = withdrawn;
  const ofSample = casesInSample > 0 ? ` (${whole(casesInSample)} in the sample)` : '';
  return [
    `${plural(patients, 'patient')} ${patients === 1 ? 'was' : 'were'} withdrawn; their ${plural(cases, 'case')}${ofSample} and ${plural(submittedReads, 'submitted read')} were erased, and are in no figure.`,
  ];
}

export function describeFilter(view: View): string[] {
  const { readers, kind, category, model, from, to } = view.filter;
  const parts = [
    readers && listed(readers.map((id) => view.nameOf(id))),
    kind && `items of the type ${kind}`,
    category && `the category ${category}`,
    model && `the model ${model}`,
    from && `reads from ${from}`,
    to && `reads until ${to}`,
  ].flatMap((part) => part || []);
  return parts.length === 0 ? [] : [`This analysis is restricted to ${listed(parts)}.`];
}

function describeStatistics({ fields }: View): string[] {
  const has = (scale: string): boolean => fields.some((field) => field.scale === scale);
  return [
    'Agreement is reported as first read, before any adjudication. Missing reads are left out, and never imputed.',
    has('ordinal') &&
      "For ratings from 1 to 5 we report exact and within-one agreement, Cohen's quadratic-weighted kappa (Fleiss' unweighted kappa for more than two readers), Krippendorff's ordinal alpha and Gwet's AC2, with weights over the whole scale.",
    has('nominal') &&
      "For categories we report exact agreement, Cohen's kappa (Fleiss' for more than two readers), Krippendorff's alpha and Gwet's AC1.",
    has('interval') &&
      "For measurements we report Krippendorff's interval alpha, Bland-Altman limits, and ICC(2,1) with its F interval at the effective sample size.",
    'Unless said otherwise, 95% intervals are Wilson-type intervals from a jackknife over patients, with readers treated as fixed; those of counts are Clopper-Pearson intervals at the effective sample size.',
  ].filter((sentence) => sentence !== false);
}

/** A draft of a paper's methods: what GRRAS and CLAIM ask for, as far as the study's records hold it. */
export function methodsParagraph(view: View): string {
  const { protocols } = view.study;
  const { protocol, design, flow, version, frozenAt } = protocols[protocols.length - 1];
  const usedIds = new Set(view.counted.map(({ protocolId }) => protocolId));
  const earlier = protocols
    .filter((each) => each.version < version && usedIds.has(each.id))
    .map((each) => String(each.version));
  return [
    ...noticesOf(view),
    design
      ? `The study runs in DeltaRead under protocol version ${version}, frozen on ${dayOf(frozenAt)}.`
      : 'The study runs in DeltaRead, without a frozen protocol.',
    ...describeProtocol(protocol, design, flow),
    ...(earlier.length > 0
      ? [
          `Some reads were made under version ${listed(earlier)}; answers to differently worded items are not pooled.`,
        ]
      : []),
    ...describeWithdrawals(view),
    ...describeFilter(view),
    ...(view.counted.length === 0
      ? ['No read has been submitted.']
      : [describeReaders(readersIn(view)), ...describeReads(view)]),
    ...describeStatistics(view),
  ].join(' ');
}
