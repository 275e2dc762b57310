import { namesOf, valuesOf, type Description } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Report } from '../change-event';
import { isSameSpan, readStatements, type ReportSpan, type Statement } from '../reading/statements';
import { isPlural } from '../reading/wording';
import { isRepeatOf, isWithin, likelySites } from '../same-lesion';

/** A statement, with every place where the report repeats it. */
export interface Mention extends Statement {
  spans: ReportSpan[];
  isPlural: boolean;
}

/** What one report finds, and what it rules out. */
export interface Inventory {
  present: Mention[];
  /** Named only as the explanation of another finding. */
  implied: Mention[];
  absent: Mention[];
  normal: Mention[];
}

export const sizeOf = ({ sizesMm }: Statement): number[] | null => sizesMm.followup;

/** Two sentences of the findings are two lesions, unless the second adds nothing. The impression repeats them. */
function repeats(first: Mention, second: Statement, lexicon: Lexicon): boolean {
  if (isSameSpan(first.span, second.span) && first.text !== second.text) return false;
  const [a, b] = [sizeOf(first), sizeOf(second)];
  if (a && b && Math.max(...a) !== Math.max(...b)) return false;
  if (first.changes.length > 0 && second.changes.length > 0 && first.changes[0] !== second.changes[0])
    return false;
  if (first.span.section !== second.span.section) {
    const summary =
      second.description.side === 'bilateral' ? { ...second.description, side: null } : second.description;
    return isRepeatOf(first.description, summary, lexicon);
  }
  const addsNothing = second.description.tokens.every((token) => first.description.tokens.includes(token));
  return addsNothing && !(b && !a) && isRepeatOf(first.description, second.description, lexicon);
}

export function inventoryOf(report: Report, lexicon: Lexicon): Inventory {
  const inventory: Inventory = { present: [], implied: [], absent: [], normal: [] };
  for (const statement of readStatements(report, lexicon)) {
    const mention = { spans: [statement.span], isPlural: isPlural(statement.text, lexicon), ...statement };
    const { isUnasserted, isAbsent, isExplanation, changes, description, normal } = statement;
    if (isUnasserted) continue;
    if (normal) inventory.normal.push(mention);
    else if (!description.finding && changes.length === 0) continue;
    else if (isAbsent) inventory.absent.push(mention);
    else if (isExplanation && changes.length === 0) inventory.implied.push(mention);
    else {
      const same = inventory.present.filter((first) => repeats(first, statement, lexicon));
      if (same.length === 0) inventory.present.push(mention);
      for (const first of same) first.spans.push(statement.span);
      // The impression may be the only place that gives the change or the size.
      if (same.length === 1 && same[0].changes.length === 0) same[0].changes = changes;
      if (same.length === 1 && !sizeOf(same[0])) same[0].sizesMm = statement.sizesMm;
    }
  }
  // "Bilateral effusions, 3 cm on the right and 1 cm on the left" are two findings, not three.
  const isItemised = ({ span, description }: Mention): boolean =>
    description.side === 'bilateral' &&
    ['left', 'right'].every((side) =>
      inventory.present.some(
        (part) =>
          isSameSpan(part.span, span) &&
          part.description.side === side &&
          part.description.finding === description.finding,
      ),
    );
  return { ...inventory, present: inventory.present.filter((mention) => !isItemised(mention)) };
}

/** A denial without a site covers its heading's organs. With neither, "no stone" is about an organ left unsaid. */
function holdsPlace(
  { description: whole, headingSites }: Mention,
  part: Description,
  lexicon: Lexicon,
): boolean {
  if (whole.side !== null && whole.side !== 'bilateral' && whole.side !== part.side) return false;
  const outer =
    whole.sites.length === 0 && headingSites.length > 0 ? headingSites : likelySites(whole, lexicon);
  const inner = likelySites(part, lexicon);
  if (outer.length === 0)
    return whole.finding === part.finding && (inner.length === 0 || part.finding === 'lymph node');
  return inner.length > 0 && inner.every((site) => outer.some((one) => isWithin(site, one, lexicon)));
}

/** "No suspicious nodule" does not rule out a nodule, nor "no enlarged nodes" a node. */
function isNarrower(denial: Description, found: Description): boolean {
  const qualifiers = [...namesOf(denial.terms, 'other'), ...namesOf(denial.terms, 'attribute')].filter(
    (name) =>
      !['focal', 'chest', 'abdomen'].includes(name) || valuesOf(found, 'distribution').includes('diffuse'),
  );
  const isOfEnlarged = denial.finding !== 'enlargement' && denial.tokens.includes('enlargement');
  return [...qualifiers.flatMap((name) => name.split(' ')), ...(isOfEnlarged ? ['enlargement'] : [])].some(
    (token) => !found.tokens.includes(token),
  );
}

/** The statement by which a report rules the finding out, if it has one. Silence rules out nothing. */
export function denialOf(inventory: Inventory, found: Description, lexicon: Lexicon): Mention | undefined {
  if (!found.finding) return undefined;
  const kinds = lexicon.kindsOf(found.finding);
  const denies = (denial: Mention): boolean => {
    const { description, isQualified, isHedged, changes } = denial;
    const denied = namesOf(description.terms, 'finding').filter(
      (name) => name !== 'enlargement' || description.finding === name,
    );
    const isFirm = !isHedged && (!isQualified || changes.includes('RESOLVED'));
    return (
      isFirm &&
      denied.some((name) => kinds.includes(name)) &&
      holdsPlace(denial, found, lexicon) &&
      !isNarrower(description, found)
    );
  };
  const isCalledNormal = (organ: Mention): boolean =>
    (organ.normal === 'whole' || (organ.normal === 'size' && kinds.includes('enlargement'))) &&
    holdsPlace(organ, found, lexicon) &&
    // An organ that is called normal in one line and has a finding in the next was not meant as a whole.
    !inventory.present.some(
      ({ description }) => organ.normal === 'whole' && holdsPlace(organ, description, lexicon),
    );
  return inventory.absent.find(denies) ?? inventory.normal.find(isCalledNormal);
}
