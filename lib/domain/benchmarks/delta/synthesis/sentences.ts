import type { ChangeType } from '../change-event';
import type { Comparison } from './compare';
import { sizeOf, type Mention } from './inventory';

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const millimetres = (axes: number[]): string => `${axes.join(' x ')} mm`;

/** Without the grade where two grades are compared, and with the report's doubt. */
export function nameOf({ subject, basis, type }: Comparison): string {
  const isGraded = (basis === 'grades' || basis === 'conflict') && type !== 'STABLE';
  const text =
    isGraded && subject.gradeWord ? subject.text.replace(`${subject.gradeWord} `, '') : subject.text;
  return subject.isHedged && !subject.isAbsent ? `possible ${text}` : text;
}

const measureOf = (mention: Mention | null): string => {
  const size = mention && sizeOf(mention);
  return size ? millimetres(size) : (mention?.gradeWord ?? '');
};

const STATED: Record<ChangeType, string> = {
  NEW: 'new',
  RESOLVED: 'resolved',
  INCREASED: 'increased',
  DECREASED: 'decreased',
  STABLE: 'unchanged',
};

/** One sentence of the Difference Findings. The event extractor reads the same change back from it. */
export function findingSentence(comparison: Comparison): string {
  const { type, basis, subject, baseline, followup } = comparison;
  const [is, has] = subject.isPlural ? ['are', 'have'] : ['is', 'has'];
  const [name, size] = [nameOf(comparison), sizeOf(subject)];
  const sized = capitalised(size ? `${name} (${millimetres(size)})` : name);
  const [before, after] =
    basis === 'grades'
      ? [baseline?.gradeWord, followup?.gradeWord]
      : [measureOf(baseline), measureOf(followup)];
  switch (basis) {
    case 'normalInBoth':
      return `Both reports call the ${name.replace(/, (?!.*(?:,| and ))/, ' and ')} ${subject.normalWord}.`;
    case 'absentInBoth':
      return `No ${name} in either report.`;
    case 'onlyBaseline':
      return `${sized} ${is} described in the baseline report and not mentioned in the follow-up report.`;
    case 'onlyFollowup':
      return `${sized} ${is} described in the follow-up report and not mentioned in the baseline report.`;
    case 'inGroup': {
      const [own, other, group] =
        subject === baseline ? ['baseline', 'follow-up', followup] : ['follow-up', 'baseline', baseline];
      return `${sized} ${is} described in the ${own} report and not mentioned singly in the ${other} report, which has only ${group?.text}.`;
    }
    case 'inBoth':
      return `${capitalised(name)} ${is} present in both reports.`;
    case 'ruledOut':
      return type === 'NEW'
        ? `${sized} ${is} new: ${subject.isPlural ? 'they were' : 'it was'} absent in the baseline report.`
        : `${sized} ${has} resolved: ${subject.isPlural ? 'they are' : 'it is'} absent in the follow-up report.`;
    case 'conflict': {
      const facts =
        baseline?.isAbsent || baseline?.normal
          ? 'the baseline report rules it out'
          : `the reports give ${before} and then ${after}`;
      return `It is unclear whether the ${name} ${has} changed: the follow-up report says ${STATED[followup?.changes[0] ?? 'STABLE']}, and ${facts}.`;
    }
    case 'stated':
      if (followup?.onlyPersists) return `${sized} ${is} still present, as the follow-up report states.`;
      return `${sized} ${type === 'NEW' || type === 'STABLE' ? is : has} ${STATED[type ?? 'STABLE']}, as the follow-up report states.`;
    case 'sizes':
    case 'grades':
      if (type !== 'STABLE')
        return `${capitalised(name)} ${has} ${STATED[type ?? 'STABLE']} from ${before} to ${after}.`;
      if (basis === 'grades') return `${capitalised(name)} ${is} unchanged in grade.`;
      return `${capitalised(name)} ${is} stable (${before === after ? after : `${after}, previously ${before}`}).`;
  }
}

/** One item of the Difference Impression. */
export function impressionItem(comparison: Comparison): string {
  const opening: Record<ChangeType, string> = {
    NEW: 'new',
    RESOLVED: 'resolution of',
    INCREASED: 'interval increase in',
    DECREASED: 'interval decrease in',
    STABLE:
      comparison.basis === 'inBoth' || (comparison.basis === 'stated' && comparison.subject.onlyPersists)
        ? 'persistent'
        : 'stable',
  };
  return comparison.type ? `${opening[comparison.type]} ${nameOf(comparison)}` : nameOf(comparison);
}
