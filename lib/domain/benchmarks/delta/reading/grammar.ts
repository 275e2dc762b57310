import { CHANGE_RULES, SEEN } from './grammar-change';
import { anyOf, EXAM, TIME_RULES, type Rule } from './grammar-time';
import type { Meaning } from './piece';

const rule = (meaning: Meaning, pattern: string): Rule => [meaning, anyOf(pattern)];
const NOT = '(?:not|cannot|never)(?: be| been)?(?: (?:\\w+ly|well))?';

const BLOCKS: Rule[] = [
  rule({ role: 'hedge' }, `${NOT} (?:excluded|ruled out)`),
  // "No such lesion" points back to the sentence before.
  rule({ role: 'denial', value: 'not' }, 'no such (?:lesion|finding|appearance)s?(?: (?:was|were|is|are))?'),
  rule(
    { role: 'block', value: 'unknown' },
    `(?:${NOT}|poorly|incompletely|partially|suboptimally) (?:assessed|evaluated|compared|imaged|included|covered|determined|established|characteri[sz]ed|measured|made|confirmed|reached|accessed|obtained|retrieved|assessable|evaluable|comparable|possible)
    ${NOT} (?:mentioned|described|reported|documented|addressed|commented|specified|stated|discussed|noted(?= in (?:the )?(?:\\w+ ){0,2}report))
    (?:not|cannot) (?:\\w+ly )?(?:mention|describe|report|cover|include|assess|comment|specify)|no (?:\\w+ )?(?:mention|description|comment)
    (?:mentioned|described|reported|documented) only|only (?:mentioned|described|reported|documented|mentions|describes)
    (?:worded|described|phrased) differently|unmentioned|been (?:missed|overlooked)|obscured|masked|(?:outside|beyond) the (?:field|scan|imaged)|(?:due to|because of|limited by) (?:\\w+ ){0,2}art[ie]facts?
    (?:difficult|hard|impossible|unable) to \\w+|(?:unknown|uncertain|indeterminate) (?:stability|chronicity)
    (?<=(?:is|are|remains) )(?:uncertain|unclear|unknown)|(?:no|without) (?:priors|comparison|(?:prior|previous|old|comparison) ${EXAM})`,
  ),
  rule(
    { role: 'block', value: 'advice' },
    `if|whether|unless|should|must|please|recommend(?:s|ed|ation)?|advised?|advisable|consider|warranted|in case of
    suggest(?= follow)|(?<=(?:is|are) )(?:suggested|expected|planned)|(?:would|will) be|risk (?:of|for)|history of|rule out
    to (?:assess|evaluate|exclude|ensure|confirm|document|establish|determine|monitor|check|verify|look)
    (?:evaluate|assess|monitor|watch|evaluation|assessment|surveillance|follow ?up|attention) for`,
  ),
];

const JOINTS: Rule[] = [
  rule(
    { role: 'joint', value: 'but' },
    '(?<=replaced )(?:by|with)|;|but|while|whilst|whereas|however|although|though|yet|except(?: for)?|apart from|aside from|other than|despite',
  ),
  rule({ role: 'joint', value: 'and' }, '(?:, )?(?:and(?! or)|as well as|plus)'),
  rule({ role: 'joint', value: 'or' }, '(?:, )?(?:and or|or|nor)'),
  rule(
    { role: 'joint', value: 'explains' },
    `(?:consistent|compatible|in keeping|in line) with|suggest(?:s|ing|ive of)|to suggest|(?:suspicious|concerning|worrisome) for
    represent(?:s|ing)?|reflect(?:s|ing)?|indicat(?:es|ing|ive of)|in favou?r of|favou?r(?:s|ing)|(?:due|secondary|related|attributable) to
    because of|caused by|(?<=, )(?:likely|probably|possibly|presumably)`,
  ),
  rule(
    { role: 'joint', value: 'with' },
    '(?:along|together|associated) with|accompanied by|with|containing|causing|resulting in',
  ),
  rule({ role: 'joint', value: 'comma' }, ','),
  rule(
    { role: 'joint', value: 'aside' },
    '[():—–-]|(?:(?:for|of) )?which|where|including|(?<!understood |noted |seen |observed |of |to |than )that(?= (?:is|are|was|were|has|have|had|did|could|cannot|can|the (?:old|previous|prior|former|earlier) \\w+ (?:did|does|had))(?: |$))',
  ),
];

/** Phrases that win over a lexicon term that is no longer than they are. */
export const RULES: Rule[] = [
  ...BLOCKS,
  ...TIME_RULES,
  ...CHANGE_RULES,
  rule(
    { role: 'filler' },
    `(?:it is|it was) (?:understood|observed|seen|noted|learned|thought) that|(?:lung |pulmonary )?(?:parenchymal?|mediastinal|mediastinum|lung|bone) windows?|note is made of|not only|no more than`,
  ),
  rule(
    { role: 'subset' },
    'the (?:largest|larger|biggest|smallest|smaller|dominant|thickest|widest)|largest|for example|e g',
  ),
  ...JOINTS,
  rule({ role: 'denial', value: 'not' }, 'no (?:counterpart|correlate|equivalent)'),
  rule(
    { role: 'denial', value: 'no' },
    'no|without|neither|free of|negative for|absence of|lack of|clear of',
  ),
  rule({ role: 'denial', value: 'not' }, 'not|cannot|never|absent|none|nothing'),
  rule(
    { role: 'normal' },
    'within (?:the )?normal limits|(?<!above |than |limits? of )normal|unremarkable|clear|patent|open|natural|intact',
  ),
  rule({ role: 'property' }, '(?:short|long) (?:axis|diameter)'),
  rule({ role: 'seen' }, '(?:draws?|drew|attracts?) attention'),
  rule(
    { role: 'preposition', value: 'landmark' },
    '(?:adjacent|next|close|anterior|posterior|lateral|medial|superior|inferior) to|in front of',
  ),
  rule(
    { role: 'preposition', value: 'other' },
    'as against|in terms of|up to|(?:compared|comparison|relative) (?:to|with)|-+>|→',
  ),
];

const words = (meaning: Meaning, list: string): [string, Meaning][] =>
  list.split(/[\s|]+/).map((word) => [word, meaning]);

/** Single words, for which the lexicon has the first say. */
export const WORDS = new Map<string, Meaning>([
  ...words({ role: 'article' }, 'a an the #a another'),
  ...words(
    { role: 'preposition', value: 'place' },
    'in on at of within along inside throughout involving affecting across',
  ),
  ...words(
    { role: 'preposition', value: 'landmark' },
    'behind near around abuts abutting above below beneath under between beside encasing',
  ),
  ...words(
    { role: 'preposition', value: 'other' },
    'from to by for as than into over after during following versus vs toward towards through via per about regarding',
  ),
  ...words(
    { role: 'verb' },
    `is are was were has have had do does did show shows showed demonstrate demonstrates reveal reveals revealed
    measures measure measured remain remains remained appear appears appeared seem seems look looks contains contain lies lie
    include includes reaches reached reach describes mentions notes covers extends involves occupies exhibits displays persist holds`,
  ),
  ...words({ role: 'seen' }, SEEN.slice(3, -1).replace('visuali[sz]ed', 'visualized visualised')),
  ...words(
    { role: 'hedge' },
    `may might could possible possibly probable probably likely suspected suspicion questionable questionably
    equivocal presumed presumably apparently perhaps ?`,
  ),
  ...words(
    { role: 'property' },
    `size sizes dimension dimensions dimensional diameter diameters number numbers amount extent volume thickness
    depth width length height caliber calibre calibration severity degree density densities attenuation appearance
    appearances morphology configuration contour contours distribution conspicuity prominence position shape burden
    aeration ratio index measurement measurements component intensity character`,
  ),
  ...words({ role: 'pronoun' }, 'it its they their them this these those one ones finding findings'),
  ...words({ role: 'subset' }, 'some most others many rest remainder'),
  ...words({ role: 'others' }, 'other otherwise additional elsewhere overall remaining else'),
  ...words({ role: 'only' }, 'only'),
  ...words(
    { role: 'filler' },
    `there be been being can will also any all each either such very quite somewhat rather well much more further
    significant substantial appreciable obvious definite convincing discrete gross evidence sign signs slight
    noticeable notable meaningful measurable considerable main key known residual adjacent surrounding associated accompanying overlying underlying measuring sized reaching
    located situated lying extending showing demonstrating approximately approx maximum maximal total area areas
    region regions level levels part parts portion side sides sided aspect site patient case image images series se im
    slice slices ct scan scans study studies exam examination examinations report reports imaging follow up followup
    day days week weeks month months year years time times long term short deep thick wide across least just
    addition additionally meanwhile furthermore moreover then thus therefore so when that who here already
    aforementioned said mm cm x hu percent % < > treatment therapy chemotherapy considered thought
    say says state states call calls evaluated understood made note incidental nonspecific non specific indeterminate benign clinical symptom symptoms
    pathological pathologic pathology terms dated date comparison technique status post noteworthy remarkable given
    approximate point place view views field included imaged entering too even ever two three four five six`,
  ),
]);
