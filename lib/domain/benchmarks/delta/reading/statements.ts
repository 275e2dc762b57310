import { describe, type Description } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Span } from '@/lib/domain/lexicon/words';
import type { Report } from '../change-event';
import { joinAcrossScans } from './across';
import { subjectsIn, type Placed } from './passage';
import { attributeOf, hasRole, names, type Piece } from './piece';
import { piecesOf } from './subjects';
import { verdictOn, type Verdict } from './verdict';
import { wordingOf } from './wording';

export const SECTIONS = ['findings', 'impression'] as const;

export interface ReportSpan extends Span {
  section: keyof Report;
}

export const isSameSpan = (a: ReportSpan, b: ReportSpan): boolean =>
  a.section === b.section && a.start === b.start;

/** What a report says about one thing. */
export interface Statement extends Verdict {
  text: string;
  description: Description;
  /** Its sentence, and any that go on about it. */
  span: ReportSpan;
  /** The sites in the heading that it stands under. */
  headingSites: string[];
  isHedged: boolean;
  /** Advice, a condition, or something that could not be judged. */
  isUnasserted: boolean;
  /** It only explains another finding: "opacity consistent with pneumonia". */
  isExplanation: boolean;
  /** "No new nodule" and "no other lesion" leave room for one. */
  isQualified: boolean;
  /** The organ is called normal: as a whole, or in one respect. */
  normal: 'whole' | 'size' | 'other' | null;
  /** The author's words, such as "patent" and "small". */
  normalWord: string | null;
  gradeWord: string | null;
}

/** Under "Liver:", a lesion without a site of its own is in the liver. */
function withHeading(text: string, heading: string, lexicon: Lexicon): string {
  if (!heading) return text;
  const { finding, organs } = describe(text, lexicon);
  if (!finding || organs.length > 0) return text;
  const { sites } = describe(heading, lexicon);
  const applies = sites.length === 1 || (sites.length > 1 && lexicon.kindsOf(finding).includes('lesion'));
  return applies
    ? `${text} ${/(?:lobe|pole|segment [IVX]+)$/.test(text) ? 'of' : 'in'} the ${sites[0]}`
    : text;
}

const SIZE_WORD = /^(?:size|dimension|diameter|calib|width|ratio|index)/;

function normalOf(pieces: Piece[]): Statement['normal'] {
  if (!hasRole(pieces, 'normal') || hasRole(pieces, 'denial')) return null;
  const properties = pieces.filter(({ role }) => role === 'property');
  if (properties.some(({ text }) => SIZE_WORD.test(text))) return 'size';
  const isPartial =
    properties.length > 0 ||
    hasRole(pieces, 'others') ||
    pieces.some(({ text }) => /^(?:patent|open|intact)$/.test(text));
  return isPartial ? 'other' : 'whole';
}

/** "The heart size is increased" describes one scan, and is a finding there. */
function enlargedOrgan(pieces: Piece[]): string | null {
  const organ = pieces.find((piece) => names(piece, 'anatomy'));
  const isIncreased = pieces.some((piece) => piece.role === 'cue' && piece.value === 'INCREASED');
  const isOfSize = pieces.some(({ role, text }) => role === 'property' && SIZE_WORD.test(text));
  if (!organ || !isIncreased || !isOfSize || hasRole(pieces, 'denial')) return null;
  const side = pieces.find((piece) => names(piece, 'side'));
  return `enlarged ${side ? `${side.text} ` : ''}${organ.role === 'term' ? organ.terms[0].name : ''}`;
}

function statementOf(
  subject: Placed,
  section: keyof Report,
  lexicon: Lexicon,
  grades: string[],
): Statement | null {
  const { segments, span, heading } = subject;
  const wording = withHeading(wordingOf(subject.naming), heading, lexicon);
  if (!wording) return null;
  const [description, pieces] = [describe(wording, lexicon), piecesOf(segments)];
  const { finding, terms } = description;
  const isLesion = finding !== null;
  const isCompared =
    subject.isCompared ||
    pieces.some((piece) => piece.role === 'time' && (isLesion || piece.value !== 'now'));
  const verdict = verdictOn(segments, { isLesion, isCompared }, grades);
  // An organ can grow, but only a finding can come or go.
  const canCome = isLesion || terms.some(({ kind }) => kind === 'other');
  const changes = verdict.changes.filter((type) => canCome || (type !== 'NEW' && type !== 'RESOLVED'));
  const text = (!isLesion && changes.length === 0 && enlargedOrgan(pieces)) || wording;
  return {
    text,
    description: text === wording ? description : describe(text, lexicon),
    headingSites: heading ? describe(heading, lexicon).sites : [],
    span: { section, ...span },
    isHedged: segments.some(
      (part, at) =>
        !part.blocked && hasRole(part.pieces, 'hedge') && (at === 0 || hasRole(part.pieces, 'cue')),
    ),
    isUnasserted: segments[0].blocked !== null,
    isExplanation: subject.joint === 'explains',
    isQualified: segments[0].pieces.some(
      ({ role, text: word }) =>
        role === 'cue' || role === 'others' || /^(?:significant|pathologic)/.test(word),
    ),
    normal: isLesion ? null : normalOf(pieces),
    normalWord: pieces.find(({ role }) => role === 'normal')?.text ?? null,
    gradeWord:
      pieces.find((piece) => attributeOf(piece, 'severity') === (verdict.severities.followup ?? ''))?.text ??
      null,
    ...verdict,
    changes,
  };
}

/** Everything that a report affirms, denies or compares, in order. */
export function readStatements(report: Report, lexicon: Lexicon): Statement[] {
  const grades = Object.keys(lexicon.data.attributes.severity ?? {});
  return SECTIONS.flatMap((section) => {
    const statements = subjectsIn(report[section], lexicon).flatMap(
      (subject) => statementOf(subject, section, lexicon, grades) ?? [],
    );
    return joinAcrossScans(statements, lexicon, grades);
  });
}
