import { attributeOf, hasRole, isContent, isFinding, isNo, type Piece } from './piece';
import { piecesOf, type Subject } from './subjects';

const isShared = (piece: Piece): boolean => !isContent(piece) && piece.role !== 'size';

function halves({ segments: [{ pieces }] }: Subject): { before: Piece[]; after: Piece[] } {
  const found = pieces.findIndex(isFinding);
  const at = found >= 0 ? found : Math.max(0, pieces.findIndex(isContent));
  return { before: pieces.slice(0, at), after: pieces.slice(at) };
}

/** Commas make a list only if it ends in "and" or "or". */
function isListed(subjects: Subject[], at: number): boolean {
  const joint = subjects.slice(at).find((subject) => subject.joint !== 'comma')?.joint;
  return joint === 'and' || joint === 'or';
}

/** "Stable emphysema and scarring", "no effusion or pneumothorax", "new findings include…". */
function sharesOpening(first: Subject, second: Subject, isList: boolean): boolean {
  const [donor, own] = [halves(first), halves(second)];
  const isDenial = donor.before.some(isNo);
  if (isDenial && second.joint === 'or') return true;
  if (hasRole(donor.after, 'verb', 'cue') || !first.naming.some(isFinding)) return false;
  if (hasRole(own.before, 'cue', 'verb', 'denial')) return false;
  const ending = piecesOf(second.segments).slice(own.before.length);
  if (hasRole(ending, 'cue') && hasRole(donor.before, 'cue', 'denial')) return false;
  if (hasRole(donor.before, 'verb') && hasRole(own.after, 'verb')) return false;

  const announcesList =
    hasRole(donor.before, 'cue') && donor.before.some(({ text }) => /^(?::|findings|includes?)$/.test(text));
  if (announcesList) return isList || second.joint === 'comma';
  if (!isList) {
    const isBare = own.before.every((piece) => isContent(piece) && !attributeOf(piece, 'severity'));
    return isDenial && second.joint === 'comma' && isBare && !hasRole(own.after, 'size');
  }
  // "A new nodule and a cyst" has one new thing; "resolution of the nodule and the cyst" has two.
  const isAdjective = donor.before.some((piece) => piece.role === 'cue' && !piece.isNoun);
  return !((isAdjective || isDenial) && hasRole(own.before, 'article'));
}

/** "The effusion and the atelectasis have regressed". */
function shareEnding(first: Subject, second: Subject): void {
  const [own, donor] = [piecesOf(first.segments), halves(second)];
  if (hasRole(own, 'verb', 'cue', 'normal') || hasRole(donor.before, 'verb', 'cue', 'denial')) return;
  if (own.some(isNo) || (second.joint === 'and' && donor.after.some(({ text }) => text === 'has'))) return;
  first.segments[0].pieces.push(...donor.after.filter(isShared));
  first.segments[0].blocked ??= second.segments[0].blocked;
  first.segments.push(
    ...second.segments.slice(1).map((segment) => ({ ...segment, pieces: segment.pieces.filter(isShared) })),
  );
}

/** Gives each member of a list what the sentence says once for all of them. */
export function shareAcrossLists(subjects: Subject[]): void {
  for (let at = 1; at < subjects.length; at++) {
    const [first, second] = [subjects[at - 1], subjects[at]];
    if (!sharesOpening(first, second, isListed(subjects, at))) continue;
    second.segments[0].pieces.unshift(...halves(first).before.filter(isShared));
    second.segments[0].blocked ??= first.segments[0].blocked;
  }
  for (let at = subjects.length - 1; at > 0; at--) {
    if (isListed(subjects, at)) shareEnding(subjects[at - 1], subjects[at]);
  }
}
