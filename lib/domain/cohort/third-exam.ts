import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { canMean, findWrittenDates } from './written-dates';

const EXAM =
  '(?:exam(?:ination)?s?|stud(?:y|ies)|scans?|cts?|imaging|images|reviews?|tomography|investigations?|films?)';
const EARLIER = '(?:prior|previous|earlier|former|preceding|old|older|last|outside)';
const EARLIER_EXAM = `${EARLIER} (?:(?!(?:and|or|on|in|the|this|of|with)\\b)[\\w/-]{1,20} ){0,2}${EXAM}`;

/** Wording that needs an earlier exam. "Previous surgery" and "compared with the left lung" do not. */
const COMPARES = new RegExp(
  `\\b(?:${[
    EARLIER_EXAM,
    `(?:compared? (?:to|with)|comparison (?:to|with)|since|than(?: on| in)?|unchanged from) (?:the )?(?:priors?|previous(?:ly)?|before)(?! (?!to|and|with|the|there)[a-z])`,
    'previously (?:seen|noted|described|observed|identified|reported|demonstrated|measur(?:ed|ing)|\\d+)',
    'interval (?:increase|decrease|growth|change|development|resolution|improvement|progression|enlargement)',
    'again (?:seen|noted|demonstrated)|re-?demonstrat(?:ed|ion)|unchanged|no longer (?:seen|visible|present)',
    'newly (?:developed|emerged|appeared)',
  ].join('|')})\\b`,
  'i',
);
/** Beside a date, these say that it is another exam's, and not an operation's. */
const COMPARES_WITH_DATE = new RegExp(
  `\\b(?:compar(?:ed|ison)|${EXAM},? (?:dated|of|from|on|performed)|dated|(?:stable|new|increased|decreased|grown|larger|smaller) (?:since|from|than))\\b`,
  'i',
);
const NOTHING_TO_COMPARE = new RegExp(
  `\\b(?:${[
    `(?:no|without(?: an?y?)?|absence of(?: an?y?)?|lack of|not have(?: an?y?)?) (?:(?:relevant|available|recent|known|suitable) )?(?:${EARLIER}s?|comparisons?)`,
    'comparisons?: ?(?:none|no|n/a|not)',
    '(?:not (?:be )?|un)(?:available|accessible|accessed|obtained|compared)',
    // Advice to compare is no comparison.
    '(?:if (?:any|available|there))|(?:recommend|suggest|advis)\\w{0,4} (?:to )?(?:compar|correlat|evaluat)\\w{0,5}',
    `${EXAM},? (?:is|are|would be|may be) (?:recommended|suggested|advised|helpful)`,
  ].join('|')})\\b`,
  'i',
);
const QUOTE_LENGTH = 120;

function comparingSentences(report: Report | null): string[] {
  if (!report) return [];
  return `${report.findings}\n${report.impression}`
    .replace(/(comparisons?:)\s+/gi, '$1 ')
    .split(/\n|;|(?<=[.!?])\s+(?=\p{Lu})/u)
    .map((sentence) => sentence.trim().replace(/\s+/g, ' '))
    .filter((sentence) => !NOTHING_TO_COMPARE.test(sentence))
    .filter(
      (sentence) =>
        COMPARES.test(sentence) ||
        (COMPARES_WITH_DATE.test(sentence) && findWrittenDates(sentence).length > 0),
    );
}

const quote = (sentence: string): string =>
  `"${sentence.length > QUOTE_LENGTH ? `${sentence.slice(0, QUOTE_LENGTH)}…` : sentence}"`;

/**
 * A warning where a report's changes may be against an exam outside the pair. `dates` are the true ones, before
 * any shift. The warning quotes the report, so it is as sensitive as the report.
 */
export function comparesWithThirdExam(
  reports: Record<Timepoint, Report | null>,
  dates: Record<Timepoint, string | null>,
): string | null {
  const { baseline, followup } = dates;
  const earlier = comparingSentences(reports.baseline).find(
    (sentence) =>
      COMPARES.test(sentence) ||
      /compar/i.test(sentence) ||
      (baseline !== null && findWrittenDates(sentence).some((date) => !canMean(date, baseline))),
  );
  if (earlier) return `The baseline report compares with an earlier exam: ${quote(earlier)}`;
  if (!baseline) return null;
  const other = comparingSentences(reports.followup)
    .flatMap(findWrittenDates)
    .find((date) => !canMean(date, baseline) && !(followup && canMean(date, followup)));
  return other
    ? `The follow-up report compares with an exam of ${other.text}, which is not the baseline's date.`
    : null;
}
