/** A fact as `axis:value`, such as `side:left`, `lobe:upper`, `site:kidney` or `finding:nodule`. */
export type Key = `${string}:${string}`;

export const RELATIONS = {
  above: 'above|(?:superior|cranial|cephalad)(?:ly)? to',
  below: 'below|beneath|under(?:neath)?|(?:inferior|caudal)(?:ly)? to',
  front: 'in front(?: of)?|(?:anterior|ventral)(?:ly)? to',
  behind: 'behind|(?:posterior|dorsal)(?:ly)? to',
  medial: 'medial(?:ly)? to',
  lateral: 'lateral(?:ly)? to',
  left: 'to the left of',
  right: 'to the right of',
  beside: `adjacent to|next to|close to|near(?: to)?|beside|alongside|abut(?:s|ting)?|touch(?:es|ing)?|contact(?:s|ing)?
    |in (?:close |direct )?(?:contact with|proximity to)|contiguous with|neighbou?ring|in the (?:neighbou?rhood|vicinity) of`,
  around: 'around|surround(?:s|ing)?(?= the)|encas(?:es?|ing)|encircl(?:es?|ing)',
  into: '(?:extend(?:s|ing|ed)?|extension|spread(?:s|ing)?)(?: (?:up|down))?(?: (?:into|to|towards?)|$)|invad(?:es?|ing)',
  across: 'cross(?:es|ing)?',
  between: 'between',
  relative: 'in relation to|relative to|with respect to',
};
export type Relation = keyof typeof RELATIONS;

/** What a direction from a landmark says, once both texts speak of the same landmark. */
export const DIRECTIONS: Partial<Record<Relation, Key>> = {
  above: 'level:upper',
  below: 'level:lower',
  front: 'depth:anterior',
  behind: 'depth:posterior',
  medial: 'across:medial',
  lateral: 'across:lateral',
  left: 'side:left',
  right: 'side:right',
};

const PAIRED = '(?:sides?|lungs?|kidneys?|hemithorax|hemithoraces|breasts?|adrenals?)';

/** The lexicon knows the plain words, such as "upper" and "anterior". These are the adverbs and compounds. */
export const PLACE_WORDS: [string, Key[]][] = [
  [`unilateral(?:ly)?|(?:one|a single) (?:${PAIRED}|sided)|one(?= or both)`, ['spread:one']],
  [`(?:either|each) ${PAIRED}`, ['side:bilateral']],
  ['midline|median', ['side:midline']],
  ['superiorly|cranial(?:ly)?|apically|top', ['level:upper']],
  ['inferiorly|caudal(?:ly)?|basally|bottom', ['level:lower']],
  ['interpolar|midpole', ['level:middle']],
  ['anteriorly|ventral(?:ly)?|front', ['depth:anterior']],
  ['posteriorly|dorsal(?:ly)?|back|rear', ['depth:posterior']],
  ['medially', ['across:medial']],
  ['laterally', ['across:lateral']],
  ['antero ?medial(?:ly)?', ['depth:anterior', 'across:medial']],
  ['antero ?lateral(?:ly)?', ['depth:anterior', 'across:lateral']],
  ['postero ?medial(?:ly)?', ['depth:posterior', 'across:medial']],
  ['postero ?lateral(?:ly)?', ['depth:posterior', 'across:lateral']],
  ['centrally|cent(?:er|re)', ['centre:central']],
  ['peripherally', ['centre:peripheral']],
  ['proximally', ['course:proximal']],
  ['distally', ['course:distal']],
  ['diffusely', ['extent:diffuse']],
  ['focally', ['extent:focal']],
];

/** By the lexicon's names of positions, distributions and sites. */
export const KEYS_OF_TERM: Record<string, Key[]> = {
  apical: ['level:upper'],
  upper: ['level:upper'],
  middle: ['level:middle'],
  lower: ['level:lower'],
  basal: ['level:lower'],
  anterior: ['depth:anterior'],
  posterior: ['depth:posterior'],
  medial: ['across:medial'],
  lateral: ['across:lateral'],
  central: ['centre:central'],
  peripheral: ['centre:peripheral'],
  subpleural: ['centre:peripheral'],
  proximal: ['course:proximal'],
  distal: ['course:distal'],
  focal: ['extent:focal'],
  diffuse: ['extent:diffuse'],
  'upper lobe': ['lobe:upper'],
  'middle lobe': ['lobe:middle'],
  'lower lobe': ['lobe:lower'],
  lingula: ['lobe:upper'],
  abdomen: ['site:abdomen'],
};

const FOUND = 'seen|detected|observed|present|identified|visible|found|noted|evident|involved|affected';

export const GRAMMAR = {
  /** It denies what stands before it too. */
  absent: `not (?:been |be )?(?:${FOUND})|spared|absent|negative|normal|unremarkable|clear|unaffected|uninvolved`,
  denial:
    'rather than|instead of|as opposed to|no|not|neither|nor|none|never|without|sparing|spares|except|free of|unlike',
  than: 'than|compared (?:to|with)|>',
  more: 'more|most|mostly|mainly|greater|larger|largest|bigger|worse|predominant(?:ly)?|predominance|especially|particularly',
  less: 'less|lesser|least|smaller|smallest|milder',
  hedge: `may|maybe|might|could|possibl[ey]|probabl[ey]|(?:un)?likely|perhaps|cannot|unable|unclear|uncertain|either
    |respectively|viewer|(?<=side of the )(?:image|picture|screen)|contralateral|ipsilateral|opposite|other|\\?`,
  stop: '[;:()]|but|while|whereas|however|although|though|which',
  or: 'or|versus|vs',
  comma: '[,–—-]',
  and: 'and|as well as|with',
  verb: 'is|are|was|were|has|have|lies?|shows?|contains?|does|do',
  in: 'in|on|at|within|inside|throughout|involv(?:es?|ing)|affect(?:s|ing)?',
};
export type Role = keyof typeof GRAMMAR;

/** Words that say nothing of where, as the lexicon spells them. */
export const FILLER = new Set(
  `${FOUND.replaceAll('|', ' ')} a an the of to for by as from it its they them their this that these those there be been
  being did can any all also only just such where what whether so if located locate location localization situated sit
  lying positioned position placed appear appeared occur occupy hold demonstrate demonstrated shown visualized described
  reported mentioned evidence sign finding side sided laterality area region part portion aspect level zone lobe segment
  pole field space structure patient body ct scan image study exam examination report based according answer predominantly
  specifically approximately about measuring measure prominent pronounced confined limited chest yes anatomical compartment
  distribution distributed tip terminate terminating end pathologically pathological significant`.split(
    /\s+/,
  ),
);
