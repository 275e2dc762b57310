import type { Meaning } from './piece';

/** A pattern over lower-case words with single spaces. Sizes read `#mm`, dates `#date`, and CT A's letter `#a`. */
export type Rule = [Meaning, string];

/** Alternatives, written with a bar or a line end between them. */
export const anyOf = (text: string): string => `(?:${text.trim().replace(/\s*\n\s*/g, '|')})`;

export const EXAM = anyOf(`
  cts?|scans?|study|studies|exams?|examinations?|reviews?|films?|imaging|images|reports?|tomography|mri|pet
  radiographs?|investigations?|sections|acquisitions?|time ?points?|evaluation|assessment`);
const KIND = `(?:${anyOf('chest|thorax|thoracic|abdominal|abdomen|contrast|enhanced|outside|pet|ct|prior')} ){0,3}`;
const DATED = '(?: (?:dated|of|from|on|performed on) #date(?: #date){0,2})?';
const EARLIER = anyOf(`
  previous|prior|former|old|older|earlier|preceding|baseline|initial|first|last|comparison|reference|original
  outside|(?:most )?recent|pre ?treatment|preoperative|#date`);
const LATER = anyOf(
  'current|present|today|follow ?up|later|latest|second|new|newer|control|this|subsequent|actual',
);

const EARLIER_EXAM = anyOf(`
  ${EARLIER} ${KIND}${EXAM}(?: #a)?${DATED}
  ${KIND}${EXAM} (?:#a|(?:dated|of|from|on|performed on) #date)
  (?<=(?:on|at|in|to|from|since|than) (?:the )?)(?:baseline|priors?|previous|comparison)(?= [,;)]| and | but |$)
  (?<=(?:on|at) )baseline`);
const LATER_EXAM = anyOf(`${LATER} ${KIND}${EXAM}(?: b)?${DATED}|${EXAM} b`);
const FORMERLY = anyOf(`
  previously|formerly|earlier|before|previous|priors?|former|baseline|initially|originally|preexisting|pre existing
  last (?:time|year|month|week)|old(?= (?:size|diameter|measurement))|#date|\\w+ (?:days?|weeks?|months?|years?) (?:ago|earlier|prior|before)`);
/** Any way to name the earlier scan. */
export const THEN = `(?:(?:that|those) )?(?:(?:in|on|at|of) )?(?:(?:the|its|their) )?(?:patient )?(?:${EARLIER_EXAM}|${FORMERLY})`;
export const NOW = `(?:the )?(?:${LATER_EXAM}|follow ?up)`;
const TWO_EXAMS = anyOf(`
  (?:both|either|each|the two|two|all|serial) (?:of the )?${KIND}${EXAM}
  (?:both )?(?:the )?(?:${EARLIER}|${LATER}) (?:and|or) (?:the )?(?:${EARLIER}|${LATER}) ${KIND}${EXAM}
  (?:both |either )?${EXAM} #a (?:and|or) (?:${EXAM} )?b`);

const time = (value: Extract<Meaning, { role: 'time' }>['value'], pattern: string): Rule => [
  { role: 'time', value },
  anyOf(pattern),
];

export const TIME_RULES: Rule[] = [
  [{ role: 'preposition', value: 'other' }, `prior to|of (?:prior|previous)(?! ${KIND}${EXAM})`],
  time(
    'versus',
    `(?:(?:when|as|in|on|by) )?(?:compared|comparison|comparing|relative|according|contrast|respect) (?:to|with) ${THEN}
    (?:when )?(?:evaluated|examined|read|reviewed) (?:together )?with ${THEN}
    (?:than|since|unlike|versus|vs) ${THEN}|than (?:it was|they were)
    between (?:the )?(?:${TWO_EXAMS}|${EXAM})
    (?:in|during|over) the (?:interval|interim|meantime)
    (?:during|over|throughout) (?:the )?follow ?up|over time|interval(?! (?:of|${EXAM}))
    (?:since|dating back to) (?:at least )?(?:#date|then)`,
  ),
  time('both', TWO_EXAMS),
  time(
    'now',
    `${LATER_EXAM}|now|today|currently|presently|at present|at this time|current(?= (?:size|diameter|measurement))|(?<=(?:on|at|in) (?:the )?)follow ?up`,
  ),
  time('then', EARLIER_EXAM),
  time('formerly', FORMERLY),
];
