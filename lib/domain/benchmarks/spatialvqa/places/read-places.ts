import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { onAxes, otherSide, placeKeys, sidesOf, valuesOn, type Place } from './keys';
import { marksIn, spelledOut, type Mark } from './marks';
import type { Key, Relation, Role } from './vocabulary';

export interface Bearing {
  relation: Relation;
  landmark: Place;
  /** The landmark in its author's words. */
  text: string;
}

/** What a sentence or a short answer says of where things are. */
export interface Reading {
  places: Place[];
  bearings: Bearing[];
  /** All that stands under "no", "sparing" or "normal". */
  denied: Key[];
  /** The side that has more. */
  dominant: 'left' | 'right' | null;
  roles: Set<Role>;
  /** It hedges, or compares in a way that is not understood. */
  isUnclear: boolean;
}

interface Stretch {
  joint: Role;
  marks: Mark[];
}

const JOINTS: Mark['role'][] = ['stop', 'comma', 'and', 'or'];
const has = (marks: Mark[], role: Mark['role']): boolean => marks.some((mark) => mark.role === role);

/** Both sides are written as each, and a lobe has its own side unless another is stated. */
function keysOf(marks: Mark[]): Key[] {
  const keys = marks.flatMap((mark) => (mark.role === 'keys' ? mark.keys : []));
  const sides = valuesOn(keys, onAxes(keys, 'side').length > 0 ? 'side' : 'usualSide');
  return [
    ...keys.filter((key) => !/^(?:side|usualSide):/.test(key)),
    ...sides.flatMap((side): Key[] =>
      side === 'bilateral' ? ['side:left', 'side:right'] : [`side:${side}`],
    ),
  ];
}

function stretchesOf(marks: Mark[]): Stretch[] {
  const stretches: Stretch[] = [{ joint: 'stop', marks: [] }];
  for (const mark of marks) {
    const last = stretches[stretches.length - 1];
    if (!JOINTS.includes(mark.role)) last.marks.push(mark);
    else if (last.marks.length > 0) stretches.push({ joint: mark.role as Role, marks: [] });
    else if (last.joint === 'comma') last.joint = mark.role as Role;
  }
  return stretches.filter((stretch) => stretch.marks.length > 0);
}

/** It goes on with a list, as "or hilar" does in "no mediastinal or hilar nodes". */
const continuesList = ({ joint, marks }: Stretch): boolean =>
  joint === 'or' ||
  (joint !== 'stop' &&
    !has(marks, 'verb') &&
    marks[0].role !== 'in' &&
    onAxes(keysOf(marks), 'finding').length === 0);

/** "Right and left lower lobes" and "nodules in the lingula and middle lobe" say some things only once. */
function withShared(places: Place[]): Place[] {
  return places.map((place, at) => {
    const neighbours = [...places.slice(0, at).reverse(), ...places.slice(at + 1)];
    const nearest = (axis: 'side' | 'finding'): Key[] =>
      onAxes(place, axis).length > 0
        ? []
        : (neighbours.map((other) => onAxes(other, axis)).find((keys) => keys.length > 0) ?? []);
    const isSideAlone = onAxes(place, 'side').length === place.length;
    const partner = isSideAlone ? (places[at + 1] ?? places[at - 1] ?? []) : [];
    const shared = placeKeys(partner).filter((key) => !key.startsWith('side:'));
    return [...new Set([...place, ...shared, ...nearest('side'), ...nearest('finding')])];
  });
}

function dominantIn(marks: Mark[], compared: Key[]): Reading['dominant'] {
  const [own, other] = [sidesOf(keysOf(marks)), sidesOf(compared)];
  const stated = marks.flatMap((mark) => (mark.role === 'keys' ? sidesOf(mark.keys) : []));
  const side = other.length === 1 ? otherSide(other[0]) : own.length === 1 ? own[0] : stated.at(-1);
  if ((side !== 'left' && side !== 'right') || has(marks, 'more') === has(marks, 'less')) return null;
  return has(marks, 'more') ? side : otherSide(side);
}

export function readPlaces(written: string, lexicon: Lexicon): Reading {
  const text = spelledOut(written);
  const all = marksIn(text, lexicon);
  const roles = new Set(all.flatMap(({ role }) => (role === 'keys' || role === 'relation' ? [] : role)));
  const reading: Reading = { places: [], bearings: [], denied: [], dominant: null, roles, isUnclear: false };
  const stretches = stretchesOf(all);
  /** A stretch without a verb is part of the next one's subject: "the left lung and the pleura are clear". */
  const isAbsent = (at: number): boolean => {
    const { marks } = stretches[at];
    const next = stretches.at(at + 1);
    const isSubject = next && /and|or/.test(next.joint) && !has(marks, 'verb') && !has(marks, 'in');
    return has(marks, 'absent') || (!!isSubject && has(next.marks, 'verb') && isAbsent(at + 1));
  };
  /** What a list goes on with. */
  let running = null as 'denial' | Bearing | null;

  for (const [at, stretch] of stretches.entries()) {
    if (!continuesList(stretch) || (running !== 'denial' && stretch.joint === 'comma')) running = null;
    let { marks } = stretch;
    const denial: number =
      running === 'denial' || isAbsent(at) ? 0 : marks.findIndex(({ role }) => role === 'denial');
    if (denial >= 0) {
      reading.denied.push(...keysOf(marks.slice(denial)));
      [marks, running] = [marks.slice(0, denial), has(marks, 'absent') ? null : 'denial'];
    }
    const than = marks.findIndex(({ role }) => role === 'than');
    const compared = than < 0 ? [] : onAxes(keysOf(marks.slice(than)), 'side');
    if (than >= 0) marks = marks.slice(0, than);
    const dominant = dominantIn(marks, compared);
    reading.isUnclear ||=
      (than >= 0 && !dominant) || (!!dominant && (reading.dominant ?? dominant) !== dominant);
    reading.dominant ??= dominant;

    const own: Mark[] = [];
    let landmark: Mark[] = [];
    let relation: Relation | null =
      running && running !== 'denial' && !has(marks, 'relation') ? running.relation : null;
    const close = (): void => {
      if (!relation) return;
      const words =
        landmark.length > 0 ? text.slice(landmark[0].start, landmark[landmark.length - 1].end) : '';
      const bearing: Bearing = { relation, landmark: keysOf(landmark), text: words };
      reading.bearings.push(bearing);
      if (running !== 'denial') running = bearing;
      [relation, landmark] = [null, []];
    };
    for (const mark of marks) {
      if (mark.role !== 'keys') close();
      if (mark.role === 'relation') relation = mark.relation;
      else (relation ? landmark : own).push(mark);
      if (mark.role === 'in' && running !== 'denial') running = null;
    }
    close();
    // In "from the left to the right", the order matters and is not kept.
    reading.isUnclear ||=
      new Set(own.flatMap((mark) => (mark.role === 'keys' ? sidesOf(mark.keys) : []))).size > 1 && !dominant;
    reading.places.push(keysOf(own), compared);
  }
  reading.places = withShared(reading.places.filter((place) => place.length > 0));
  reading.isUnclear ||= roles.has('hedge');
  return reading;
}

/** All that it affirms, of its places and of their landmarks. */
export const affirmedIn = ({ places, bearings }: Reading): Key[] => [
  ...places.flat(),
  ...bearings.flatMap(({ landmark }) => landmark),
];
