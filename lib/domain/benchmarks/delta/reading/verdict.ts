import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { ChangeType } from '../change-event';
import { claimsOf, type Claim, type Setting } from './cues';
import { hasRole, isFinding, isTime } from './piece';
import { isNewlyThere, presenceOf, scanNamedIn, type Presence } from './presence';
import type { Segment } from './segments';
import { piecesOf } from './subjects';
import { gradeDirection, severitiesOf, sizeDirection, sizesOf, type ThenAndNow } from './then-and-now';

export interface Verdict {
  /** Most often none or one. "New and enlarging nodules" has two. */
  changes: ChangeType[];
  /** STABLE rests only on a word such as "persists". */
  onlyPersists: boolean;
  isAbsent: boolean;
  isDeniedThen: boolean;
  /** The one scan that it speaks of, if it names just one. */
  about: Timepoint | null;
  sizesMm: ThenAndNow<number[]>;
  severities: ThenAndNow<string>;
}

/** One author gave both sizes to be compared, so only a difference of rounding is no change. */
const LEAST_STATED_CHANGE = { mm: 1, share: 0.05 };

export function measuredChange(
  sizes: Verdict['sizesMm'],
  severities: Verdict['severities'],
  grades: string[],
): ChangeType | null {
  if (sizes.baseline && sizes.followup)
    return sizeDirection(sizes.baseline, sizes.followup, LEAST_STATED_CHANGE);
  return severities.baseline && severities.followup
    ? gradeDirection(severities.baseline, severities.followup, grades)
    : null;
}

function byDirection(claims: Claim[]): ChangeType[] {
  const directed = claims.flatMap(({ value, segment }) =>
    value === 'STABLE' || value === 'PERSISTS' ? [] : { value, segment },
  );
  const values = [...new Set(directed.map(({ value }) => value))];
  if (values.length < 2) return values;
  if (
    values.includes('RESOLVED') &&
    values.includes('DECREASED') &&
    !directed.some(({ segment }) => hasRole(segment.pieces, 'subset'))
  ) {
    return directed[0].value === 'RESOLVED' ? ['RESOLVED'] : [directed[directed.length - 1].value];
  }
  const isOfSeveral = directed.every(
    ({ segment: { pieces } }) =>
      hasRole(pieces, 'subset') ||
      pieces.findLastIndex(({ role }) => role === 'cue') < pieces.findIndex(isFinding),
  );
  return isOfSeveral ? values : [values[0]];
}

function byPresence(presence: Presence, segments: Segment[]): ChangeType | null {
  const { absentNow, absentThen, presentThen, presentNow, goneNow, isDenied } = presence;
  if (absentNow && absentThen) return null;
  if (absentThen) return !isDenied || presentNow ? 'NEW' : null;
  if (absentNow) return presentThen || goneNow ? 'RESOLVED' : null;
  return presentThen && !hasRole(piecesOf(segments), 'normal') && isSeenTwice(presence, segments)
    ? 'STABLE'
    : null;
}

/** "Present on both scans", "also seen before", "is seen, and was present before". */
function isSeenTwice({ presentNow }: Presence, segments: Segment[]): boolean {
  const pieces = piecesOf(segments);
  if (pieces.some((piece) => isTime(piece, 'both'))) return true;
  if (pieces.some(({ text }) => text === 'also' || text === 'already' || text === 'too')) return true;
  const sightings = pieces.filter(({ role }) => role === 'seen').length;
  const verbs = pieces.filter(({ role }) => role === 'verb').length;
  return (
    !hasRole(pieces, 'size') &&
    (sightings > 1
      ? presentNow || verbs > 1
      : sightings === 1 &&
        verbs > 0 &&
        segments.length > 1 &&
        hasRole(segments[segments.length - 1].pieces, 'seen') &&
        !segments[0].pieces.some(({ role }) => role === 'time'))
  );
}

/** Words of change come first, then presence on each scan, then sizes and grades, and last mere persistence. */
export function verdictOn(all: Segment[], setting: Setting, grades: string[]): Verdict {
  const segments = all.filter(({ blocked }, at) => !blocked && (at === 0 || all[0].blocked !== 'advice'));
  const facts = segments.filter(({ joint }, at) => at === 0 || joint !== 'explains');
  const presence = presenceOf(all[0].blocked ? [] : facts);
  const [sizesMm, severities] = [sizesOf(facts), severitiesOf(facts)];
  const verdict = (...changes: ChangeType[]): Verdict => ({
    changes,
    onlyPersists: false,
    isAbsent: changes.includes('RESOLVED') || (presence.absentNow && changes.length === 0),
    isDeniedThen: presence.absentThen,
    about: scanNamedIn(piecesOf(facts)),
    sizesMm,
    severities,
  });
  const claims = facts.flatMap((segment) => claimsOf(segment, setting));
  const says = (value: Claim['value']): boolean => claims.some((claim) => claim.value === value);
  const isUnknown = all.some(({ blocked }) => blocked === 'unknown');
  if (all.some(({ blocked, joint }) => blocked && joint === 'or')) return verdict();
  const seen = isUnknown || !setting.isLesion ? null : byPresence(presence, facts);

  if (presence.isDenied && seen !== 'NEW') {
    const isStillAbsent = says('STABLE') || says('PERSISTS') || hasRole(all[0].pieces, 'others');
    const isGone =
      seen === 'RESOLVED' ||
      claimsOf({ ...all[0], pieces: piecesOf(facts.slice(1)) }, setting).some(
        ({ value }) => value === 'RESOLVED',
      );
    return isGone && !isStillAbsent && !hasRole(all[0].pieces, 'cue') ? verdict('RESOLVED') : verdict();
  }
  const directions = byDirection(claims);
  if (presence.absentNow && directions[0] !== 'RESOLVED' && seen !== 'RESOLVED') return verdict();
  if (seen === 'RESOLVED')
    return says('PERSISTS') || says('STABLE') || says('NEW') ? verdict() : verdict(seen);
  if (directions.length > 0) return verdict(...directions);
  if (seen === 'NEW') return verdict(seen);
  if (!setting.isLesion && hasRole(piecesOf(facts), 'normal')) return verdict();
  if (says('STABLE')) return verdict('STABLE');
  const measured = measuredChange(sizesMm, severities, grades);
  if (measured) return verdict(measured);
  const inferred = byDirection(segments.flatMap((segment) => claimsOf(segment, setting)));
  if (inferred.length > 0) return verdict(...inferred);
  if (hasRole(piecesOf(facts), 'cue') && !says('PERSISTS')) return verdict();
  if (setting.isLesion && !isUnknown && !seen && !says('PERSISTS') && isNewlyThere(piecesOf(facts)))
    return verdict('NEW');
  return (says('PERSISTS') && setting.isLesion) || seen
    ? { ...verdict('STABLE'), onlyPersists: true }
    : verdict();
}
