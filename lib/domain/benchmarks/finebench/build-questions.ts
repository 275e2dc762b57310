import { groupBy } from '@/lib/domain/group-by';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Report } from '../delta/change-event';
import type { ReportSpan } from '../delta/reading/statements';
import { EXISTENCE_QUESTION } from './answer-question';
import { homeOf } from './catalogue';
import { instancesOf, MOST_RANKED, rankText, type Instance } from './instances';
import { LOCATION, NORMAL, NUMBER, SIZE_CLASS, type Observation } from './observation';
import { placesText } from './place';
import type { FineBenchQuestion } from './question';
import { readAnswer } from './read-answer';
import {
  attributeFor,
  findingFor,
  membersOf,
  SITE,
  type FineSchema,
  type SchemaAttribute,
  type SchemaFinding,
} from './schema';

/** A question with the reference report's answer. */
export interface KeyedQuestion extends FineBenchQuestion {
  answer: string;
  /** The words of the reference that give the answer, where they are known. */
  spans: ReportSpan[];
}

export interface BuiltQuestion extends KeyedQuestion {
  /** The sentences that back the answer. */
  support: string;
}

const pluralOf = (finding: string): string =>
  membersOf(finding)
    .map((name) =>
      name === 'lymphadenopathy' ? 'enlarged lymph nodes' : `${name}${name.endsWith('s') ? 'es' : 's'}`,
    )
    .join(' or ');

function wordingOf({ name, type }: SchemaAttribute, subject: string): string {
  if (name === LOCATION) return `Where is the ${subject}?`;
  if (name === NUMBER && type === 'choice') return `How many ${pluralOf(subject)} are there?`;
  return `What is the ${name} of the ${subject}?`;
}

/** How questions name each of several instances: by place, and within one place by size. */
function subjectsOf(finding: string, instances: Instance[]): [subject: string, Instance[]][] {
  const byPlace = groupBy(instances, ({ focus }) => placesText(focus).split('; ').sort().join('; '));
  return [...byPlace].flatMap(([place, group]): [string, Instance[]][] => {
    // Beside placed instances, nothing tells a question's reader which one has no place.
    if (byPlace.size > 1 && place === '') return [];
    const named = byPlace.size > 1 ? `${finding} (${place})` : finding;
    const measured = group.filter(({ sizeMm }) => sizeMm > 0).slice(0, MOST_RANKED);
    return measured.length < 2
      ? [[named, group]]
      : measured.map((one, rank) => [`${rankText(rank)} ${named}`, [one]]);
  });
}

function questionsOn(
  finding: SchemaFinding,
  instances: Instance[],
  report: Report,
  lexicon: Lexicon,
): BuiltQuestion[] {
  const supportOf = (group: Instance[], spans: ReportSpan[]): string => {
    const contexts = group.flatMap(({ observations }) =>
      observations.flatMap(({ context }) => context ?? []),
    );
    const holding = contexts.filter(({ section, start, end }) =>
      spans.some((span) => span.section === section && span.start >= start && span.start < end),
    );
    const sentences = (holding.length > 0 ? holding : contexts).map(({ section, start, end }) =>
      report[section].slice(start, end),
    );
    return [...new Set(sentences)].join(' ');
  };
  function ask(attribute: SchemaAttribute, subject: string, group: Instance[]): BuiltQuestion[] {
    const isPlace = attribute.from.includes(LOCATION);
    const isMeasured = attribute.name === SIZE_CLASS && group.some(({ sizeMm }) => sizeMm > 0);
    const isStated =
      !isMeasured &&
      group.some(({ facts }) =>
        facts.some((fact) =>
          isPlace ? fact.attribute === LOCATION : attributeFor(finding, fact) === attribute,
        ),
      );
    const asked = {
      finding: finding.name,
      attribute: attribute.name,
      answerType: attribute.type,
      choices: attribute.values,
      unit: attribute.unit,
    };
    const { value, spans } = isStated ? readAnswer(asked, group, lexicon) : { value: null, spans: [] };
    if (value === null || (attribute.name === SITE && value === homeOf(finding.name))) return [];
    return [
      {
        question: wordingOf(attribute, subject),
        ...asked,
        answer: value,
        spans,
        support: supportOf(group, spans),
      },
    ];
  }
  const isOfAll = ({ from }: SchemaAttribute): boolean => from.includes(LOCATION) || from.includes(NUMBER);
  const spans = instances.flatMap(({ observations }) => observations.flatMap(({ span }) => span ?? []));
  return [
    {
      question: `Is there any ${finding.name}?`,
      finding: finding.name,
      ...EXISTENCE_QUESTION,
      answer: 'yes',
      spans,
      support: supportOf(instances, spans),
    },
    ...finding.attributes.filter(isOfAll).flatMap((attribute) => ask(attribute, finding.name, instances)),
    ...subjectsOf(finding.name, instances).flatMap(([subject, group]) =>
      finding.attributes
        .filter((attribute) => !isOfAll(attribute))
        .flatMap((attribute) => ask(attribute, subject, group)),
    ),
  ];
}

/** It is not scored. It brings a normal report into a release, where what a model invents then costs precision. */
export const normalQuestion = (): BuiltQuestion => ({
  ...EXISTENCE_QUESTION,
  question: 'Is there any abnormal finding?',
  finding: null,
  attribute: NORMAL,
  answer: 'no',
  spans: [],
  support: '',
});

/** For each finding that is present, whether it is, and each attribute of the schema that the report states. */
export function buildQuestions(
  report: Report,
  observations: readonly Observation[],
  schema: FineSchema,
  lexicon: Lexicon,
): BuiltQuestion[] {
  const present = new Set(
    observations.flatMap(({ finding, isPresent }) => (isPresent && findingFor(schema, finding)) || []),
  );
  return [...present].flatMap((finding) =>
    questionsOn(
      finding,
      instancesOf(observations, [finding.name, ...membersOf(finding.name)], lexicon),
      report,
      lexicon,
    ),
  );
}
