import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { ChangeType } from '../change-event';
import { mayBeSame } from '../same-lesion';
import type { Statement } from './statements';
import { measuredChange } from './verdict';

/** How many statements apart the two halves of a comparison may stand. */
const REACH = 3;

function joined(then: Statement, now: Statement, grades: string[]): Statement {
  const sizesMm = {
    baseline: then.sizesMm.baseline ?? then.sizesMm.followup,
    followup: now.sizesMm.followup,
  };
  const severities = {
    baseline: then.severities.baseline ?? then.severities.followup,
    followup: now.severities.followup,
  };
  let change: ChangeType = measuredChange(sizesMm, severities, grades) ?? 'STABLE';
  if (then.isDeniedThen) change = 'NEW';
  else if (now.isAbsent) change = 'RESOLVED';
  const span = {
    ...now.span,
    start: Math.min(then.span.start, now.span.start),
    end: Math.max(then.span.end, now.span.end),
  };
  const isVaguer =
    !then.isDeniedThen && now.description.tokens.every((token) => then.description.tokens.includes(token));
  const { text, description } = now.isAbsent || (isVaguer && change === 'STABLE') ? then : now;
  return { ...now, text, description, changes: [change], sizesMm, severities, span };
}

/** "CT A shows no ascites. CT B shows ascites.": a change that neither statement holds by itself. */
export function joinAcrossScans(statements: Statement[], lexicon: Lexicon, grades: string[]): Statement[] {
  const isOpen = ({ changes, isUnasserted, description }: Statement): boolean =>
    changes.length === 0 && !isUnasserted && description.finding !== null;
  return statements.map((now, at) => {
    if (!isOpen(now) || now.about !== 'followup' || (now.isAbsent && now.isQualified)) return now;
    const then = statements
      .slice(Math.max(0, at - REACH), at + REACH + 1)
      .find(
        (other) =>
          isOpen(other) &&
          other.about === 'baseline' &&
          mayBeSame(other.description, now.description, lexicon),
      );
    return then && !(then.isDeniedThen && now.isAbsent) ? joined(then, now, grades) : now;
  });
}
