import { anyOf, NOW, THEN, type Rule } from './grammar-time';
import type { Cue, Needs } from './piece';

const cue = (value: Cue['value'], needs: Needs, pattern: string): Rule => [
  { role: 'cue', value, needs },
  anyOf(pattern),
];
const noun = (value: Cue['value'], needs: Needs, pattern: string): Rule => [
  { role: 'cue', value, needs, isNoun: true },
  anyOf(pattern),
];

export const SEEN = anyOf(`
  seen|observed|identified|noted|present|detected|visuali[sz]ed|visible|demonstrated|monitored|evident|apparent
  appreciated|appreciable|found|described|defined|reported|shown|existed|exist|discernible|detectable|depicted
  mentioned|documented|encountered|distinguished|selected|viewed|watched|followed|tracked|perceptible|available`);
const ADVERB = '(?:(?:\\w+ly|somewhat|much|even|also|since|now|further|been) ){0,2}';
const HAS = `(?<=(?:has|have|had|having) (?:not )?${ADVERB})`;
const GONE = anyOf(`
  resolved|resolution|cleared|clearing|clearance|disappeared|disappearance|resorbed|reabsorbed|absorbed|resorption
  dissolved|recovered|healed|drained|evacuated|re ?expanded|re ?expansion`);
const WANED = anyOf('regressed|regression|improved|improvement|response|receded|subsided|involuted');
const PARTLY = anyOf(`
  partial|partially|partly|incomplete|incompletely|largely|mostly|substantially|significantly|markedly|considerably|slight|slightly|some
  (?:near|nearly|almost|not|not yet)(?: been)?(?: (?:complete|completely|total|totally|entirely|fully))`);
const WHOLLY = anyOf('complete|completely|total|totally|entirely|full|fully');
const DEGREE = anyOf(`
  prominent|pronounced|evident|conspicuous|extensive|apparent|marked|severe|numerous|dense|confluent|distinct
  obvious|widespread|diffuse|intense|consolidative|consolidated|solid|dilated|distended|advanced|visible|bulky`);
const GREATER = anyOf(`more ${DEGREE}|larger|bigger|greater|thicker|wider|denser|deeper|worse`);
const LESSER = anyOf(`less ${DEGREE}|smaller|thinner|narrower|fewer|milder|fainter|shallower`);
const BECAME = `(?:become|became|becoming|got|gotten|now) ${ADVERB}`;

/** Comparisons within one scan, and words of change in another sense. */
const LOOK_ALIKES = anyOf(`
  (?:on the )?(?:right|left) (?:side )?(?:${GREATER}|${LESSER}|more|less|[<>]) (?:than )?(?:on )?(?:the )?(?:right|left)
  (?:${GREATER}|${LESSER}|more|less) (?:than|compared (?:to|with))(?! ${THEN}| it was| they were| (?:was )?${SEEN})(?: (?:on )?(?:the )?(?:right|left))?
  (?:more|most|less) ${DEGREE} (?:on|in|at|within|towards?)(?! ${THEN}| ${NOW}| comparison| size| the interval)(?: the)?(?: right| left)?
  (?:larger|greater|worse|smaller) on the (?:right|left)(?: side)?(?: than (?:on )?the (?:right|left)|(?= [,)]| with |$))
  (?:compared (?:to|with)|relative to|than) (?:the )?(?:right|left|other|contralateral|opposite)
  (?<=(?:with|of|in) (?:a )?)similar (?:character|characteristics?|nature|natures|features?)
  similar to (?:the other|those|that)(?! ${THEN})
  same (?:level|side|lobe|segment|area|region|locali[sz]ation|location|day)
  not (?:completely|entirely|fully)$|volume (?:reduction|decrease)(?= and)|pathologic(?:al)? (?:size |dimensional )?increase
  reduced to a|newly diagnosed|progressive (?:massive|enhancement|filling|fill in|centripetal)|progressively(?! (?:increas|enlarg|decreas|wors|grow))|new bone|growth (?:pattern|plate)
  (?:increas|decreas)(?:es?|ing) (?:\\w+ly |in \\w+ )?towards?|(?:caliber|calibre) change|change in (?:caliber|calibre)(?= of the (?:small )?bowel)
  (?:low|high|limited|spatial) resolution|(?:increased|decreased|reduced) risk|(?:reduced|low) dose`);

/** The first rule that fits wins, so the longer phrases stand first. */
export const CHANGE_RULES: Rule[] = [
  cue('INCREASED', 'nothing', `${BECAME}(?:${GREATER}|prominent|evident|pronounced)`),
  cue('DECREASED', 'nothing', `${BECAME}${LESSER}`),
  [{ role: 'filler' }, LOOK_ALIKES],
  cue(
    'DECREASED',
    'nothing',
    `(?:${PARTLY}|almost|nearly|near) (?:interval )?${GONE}|${PARTLY} (?:interval )?${WANED}
    (?:${GONE}|${WANED}) (?:${PARTLY}|in part|to a (?:large|great) extent)|not as (?:large|big|${DEGREE})(?= as (?:${THEN}|it was|they were))|resolving|healing|(?:almost|nearly) gone`,
  ),
  noun(
    'RESOLVED',
    'nothing',
    `(?:${WHOLLY} (?:interval )?)?(?:resolution|disappearance|clearance|clearing|resorption)|removal|passage`,
  ),
  cue(
    'RESOLVED',
    'nothing',
    `${WHOLLY} (?:interval )?(?:${WANED}|${GONE})|${WANED} ${WHOLLY}
    no longer(?: be)?(?: \\w+ly)?(?: ${SEEN})?|not (?:be )?${SEEN} (?:anymore|any more|any longer)
    (?:does|do|did) not (?:persist|continue)|lost (?:its|their) visibility|${WANED}(?: \\w+ly)? without (?:leaving )?(?:any |a )?(?:residue|trace|sequelae?)
    resolved|dissolved|cleared|disappeared|vanished|resorbed|reabsorbed|gone|(?:left|leaving) no (?:trace|residue)
    (?<=(?:has|have) been )(?:removed|withdrawn|evacuated|absorbed)|${HAS}(?:healed|recovered|passed|re ?expanded)
    (?<=(?:been|is|are|was|were) )(?:replaced(?= by| with)|erased)|normali[sz]ed|returned to normal`,
  ),
  cue('RESOLVED', 'comparison', 'removed|resected|resection|excised|withdrawn'),
  cue(
    'NEW',
    'nothing',
    `(?:newly|recently) (?:developed|developing|appeared|appearing|emerged|emerging|formed|occurred|revealed|added)
    newly(?: ${SEEN}| placed| inserted)?|new(?: onset)?|de novo|for the first time|first ${SEEN}(?= ${NOW}| (?:on|in) ${NOW}| today| now)
    developed(?<!well developed)|developing|emerged|arisen|arose|reappeared|recurred|reaccumulated|ensued|supervened
    ${HAS}(?:appeared|formed|occurred|accumulated|added|collected|started|begun|come about|set in)|(?:occurred|happened|formed)(?= (?:after|since) ${THEN})|appeared(?= (?:in|on|since|between|during|at)|$)
    (?<=(?:is|are|was|were) )added|(?:become|became) (?:visible|apparent|detectable)|(?<=(?:has|have) been )(?:placed|inserted)`,
  ),
  noun(
    'NEW',
    'nothing',
    'development|emergence|reappearance|reaccumulation|(?<=interval )(?:appearance|placement|insertion|onset|formation)',
  ),
  noun(
    'INCREASED',
    'nothing',
    `(?<=(?:interval|further|progressive|continued) ${ADVERB})enlargement|progression|growth|worsening of`,
  ),
  cue(
    'INCREASED',
    'nothing',
    `progressed|progressing|progresses|progressive|worsened|worsening|worsens|grown|grow|grew|exceeds? (?:its|their)(?= ${THEN})|growing|grows|enlarging|enlarges
    doubled|tripled|multiplied|intensified|deteriorated|rose|${HAS}(?:enlarged|expanded|extended|spread|widened|advanced|deepened|thickened|coalesced|risen)
    (?<=further )enlarged|enlarged(?= (?:from|since|further|in the interval))`,
  ),
  noun('INCREASED', 'lesion', 'increase|increases|increase in (?:density|thickness)(?= (?:of|and))'),
  cue('INCREASED', 'lesion', 'increased|increasing|incr'),
  cue('INCREASED', 'predicate', 'larger|bigger|worse|thicker'),
  cue(
    'INCREASED',
    'comparison',
    `${GREATER}|more(?= (?:\\S+ ){0,8}than)|(?<=^)more|expanded|expansion|higher|widened|deepened|gained`,
  ),
  noun('DECREASED', 'nothing', 'regression|improvement|shrinkage|involution'),
  cue(
    'DECREASED',
    'nothing',
    `regressed|regressing|regresses|regressive|improved|improving|shrunk|shrank|shrinking|shrinks|receded|subsided
    halved|lost (?:volume|size)|lessened|involuted|involuting|waning|faded|responded|fell|${HAS}(?:fallen|dropped|narrowed|thinned|contracted|retracted|abated)`,
  ),
  noun('DECREASED', 'lesion', 'decrease|decreases|reduction|diminution|decline'),
  cue('DECREASED', 'lesion', 'decreased|decreasing|diminished|diminishing|reduced|declined|decr'),
  cue('DECREASED', 'predicate', 'smaller|fewer|thinner|less (?:conspicuous|extensive)'),
  cue('DECREASED', 'comparison', `${LESSER}|less|shrunken`),
  noun('STABLE', 'nothing', 'stability'),
  cue(
    'STABLE',
    'nothing',
    `stable|little (?:interval )?change|unchanged|unaltered|static|stationary|stabili[sz]ed
    (?:preserv|maintain|retain|keep)(?:s|es|ed|ing)? (?:its|their)|(?:remains?|remained|stays?|stayed)(?: the same| constant|(?= (?:at )?#mm))`,
  ),
  cue('STABLE', 'predicate', 'similar|same|identical|comparable|constant'),
  cue('STABLE', 'comparison', 'equal|equivalent|similarly|alike|preserved|maintained|match(?:es)?'),
  cue(
    'PERSISTS',
    'nothing',
    `persists?|persisted|persistent|persisting|persistence|re ?demonstrat(?:ed|ion|es)|re ?identified|again|still
    continues?(?! (?:into|to the|along|with|towards?))|continued|ongoing|as (?:it was|they were)|as(?: (?:was|were))?(?: ${SEEN})? ${THEN}`,
  ),
  noun('CHANGED', 'nothing', 'changes?|differences?|alteration|variation'),
  cue('CHANGED', 'nothing', 'changed|differ|differs|different|altered'),
];
