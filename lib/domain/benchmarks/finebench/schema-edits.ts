import { InputError } from '@/lib/domain/input-error';
import { BUILT_IN_SCHEMA, usualAttribute } from './built-in-schema';
import { MEASURE_UNITS } from './frequencies';
import { EXISTENCE, LOCATION, NORMAL } from './observation';
import {
  findingFor,
  membersOf,
  SIDE,
  SIDE_VALUES,
  SITE,
  type FineSchema,
  type SchemaAttribute,
  type SchemaFinding,
} from './schema';

/** CT-FineBench's four actions, and adding what they or the shipped schema left out. A null attribute means the finding. */
export type SchemaEdit =
  | { action: 'remove'; targets: { finding: string; attribute: string | null }[] }
  | { action: 'comment'; finding: string; attribute: string | null; comment: string }
  | { action: 'mergeFindings'; findings: string[] }
  | { action: 'mergeAttributes'; finding: string; attributes: string[]; name: string }
  /** `values` move to a new attribute called `name`. A location and a merged finding need neither. */
  | { action: 'split'; finding: string; attribute: string | null; name: string; values: string[] }
  | { action: 'add'; finding: string; attribute: string | null; values: string[] };

const distinct = (names: string[]): string[] => [...new Set(names)];

function refuse(reason: string): never {
  throw new InputError(reason);
}

const findingNamed = ({ findings }: FineSchema, name: string): SchemaFinding =>
  findings.find((finding) => finding.name === name) ?? refuse(`The schema has no finding “${name}”.`);
const attributeNamed = ({ name: finding, attributes }: SchemaFinding, name: string): SchemaAttribute =>
  attributes.find((attribute) => attribute.name === name) ??
  refuse(`“${finding}” has no attribute “${name}”.`);

/** Puts `after` where the first of `before` stood. */
const replaced = <Entry>(list: Entry[], before: Entry[], after: Entry[]): Entry[] =>
  list.flatMap((entry) => (entry === before[0] ? after : before.includes(entry) ? [] : [entry]));

function withAttributes(
  schema: FineSchema,
  finding: SchemaFinding,
  attributes: SchemaAttribute[],
): FineSchema {
  const names = attributes.map(({ name }) => name);
  const taken = names.find(
    (name, at) => names.indexOf(name) < at || [EXISTENCE, 'presence', NORMAL].includes(name),
  );
  if (taken !== undefined) refuse(`The name “${taken}” is taken.`);
  if (names.includes('')) refuse('An attribute needs a name.');
  return { findings: replaced(schema.findings, [finding], [{ ...finding, attributes }]) };
}

const joinedComments = (parts: { comment: string }[]): string =>
  distinct(parts.map(({ comment }) => comment).filter(Boolean)).join(' ');

function merged(parts: SchemaAttribute[], name: string): SchemaAttribute {
  const comment = joinedComments(parts);
  if (parts.every(({ from }) => from.includes(LOCATION)))
    return { name: LOCATION, type: 'location', from: [LOCATION], values: [], unit: null, comment };
  const [{ type, unit }] = parts;
  if (parts.some((part) => part.type !== type || part.unit !== unit || part.from.includes(LOCATION)))
    refuse('Only attributes with one kind of answer can be merged.');
  const all = (list: 'from' | 'values'): string[] => distinct(parts.flatMap((part) => part[list]));
  return { name, type, unit, from: all('from'), values: all('values'), comment };
}

function split(whole: SchemaAttribute, name: string, values: string[]): SchemaAttribute[] {
  if (whole.name === LOCATION)
    return [
      { ...whole, name: SIDE, type: 'choice', values: SIDE_VALUES },
      { ...whole, name: SITE },
    ];
  const [moved, kept] = [true, false].map((moves) =>
    whole.values.filter((value) => values.includes(value) === moves),
  );
  if (whole.from.includes(LOCATION) || moved.length < 2 || kept.length < 2)
    refuse('To split an attribute, leave at least two of its choices on each side.');
  return [
    { ...whole, values: kept },
    { ...whole, name, values: moved, comment: '' },
  ];
}

function mergeFindings(schema: FineSchema, names: string[]): FineSchema {
  const parts = distinct(names).map((name) => findingNamed(schema, name));
  if (parts.length < 2) refuse('Choose at least two findings to merge.');
  const attributes: SchemaAttribute[] = [];
  for (const attribute of parts.flatMap((part) => part.attributes)) {
    const at = attributes.findIndex(({ name }) => name === attribute.name);
    if (at < 0) attributes.push(attribute);
    else if (attribute.type === 'choice' && attribute.name !== SIDE)
      attributes[at] = merged([attributes[at], attribute], attribute.name);
  }
  const finding = {
    name: parts.map(({ name }) => name).join(' or '),
    attributes,
    comment: joinedComments(parts),
  };
  return { findings: replaced(schema.findings, parts, [finding]) };
}

function add(
  schema: FineSchema,
  { finding: name, attribute, values }: Extract<SchemaEdit, { action: 'add' }>,
): FineSchema {
  if (attribute === null) {
    if (membersOf(name).some((member) => findingFor(schema, member)))
      refuse(`The schema already has “${name}”.`);
    const usual = [LOCATION, 'size', 'severity'].flatMap((one) => usualAttribute(one) ?? []);
    return {
      findings: [
        ...schema.findings,
        findingFor(BUILT_IN_SCHEMA, name) ?? { name, attributes: usual, comment: '' },
      ],
    };
  }
  const finding = findingNamed(schema, name);
  const unit = values.find((value) => MEASURE_UNITS.includes(value)) ?? null;
  const usual = usualAttribute(attribute) ?? {
    name: attribute,
    type: unit ? 'number' : 'choice',
    from: [attribute],
    values: [],
    unit,
    comment: '',
  };
  const known = finding.attributes.find((one) => one.name === attribute && one.type === 'choice');
  const taken = finding.attributes.flatMap((one) => (one === known ? [] : one.values));
  const choices = distinct([...(known ?? usual).values, ...values]).filter((value) => !taken.includes(value));
  // One choice would give its answer away.
  const added = {
    ...(known ?? usual),
    values: usual.type !== 'choice' ? [] : choices.length < 2 ? [...choices, 'other'] : choices,
  };
  added.from = distinct([...added.from, attribute]);
  return withAttributes(
    schema,
    finding,
    known ? replaced(finding.attributes, [known], [added]) : [...finding.attributes, added],
  );
}

/** Throws an InputError for an edit that does not fit the schema. */
export function applyEdit(schema: FineSchema, edit: SchemaEdit): FineSchema {
  if (edit.action === 'add') return add(schema, edit);
  if (edit.action === 'mergeFindings') return mergeFindings(schema, edit.findings);
  if (edit.action === 'remove') {
    return edit.targets.reduce((before, { finding: name, attribute }) => {
      const finding = findingNamed(before, name);
      return attribute === null
        ? { findings: replaced(before.findings, [finding], []) }
        : withAttributes(
            before,
            finding,
            replaced(finding.attributes, [attributeNamed(finding, attribute)], []),
          );
    }, schema);
  }
  const finding = findingNamed(schema, edit.finding);
  const change = (before: SchemaAttribute[], after: SchemaAttribute[]): FineSchema =>
    withAttributes(schema, finding, replaced(finding.attributes, before, after));
  if (edit.action === 'mergeAttributes') {
    const parts = distinct(edit.attributes).map((name) => attributeNamed(finding, name));
    return parts.length < 2
      ? refuse('Choose at least two attributes to merge.')
      : change(parts, [merged(parts, edit.name)]);
  }
  if (edit.attribute !== null) {
    const attribute = attributeNamed(finding, edit.attribute);
    return change(
      [attribute],
      edit.action === 'split'
        ? split(attribute, edit.name, edit.values)
        : [{ ...attribute, comment: edit.comment }],
    );
  }
  const members = membersOf(finding.name);
  if (edit.action === 'split' && members.length < 2) refuse('Only a merged finding can be split.');
  const after =
    edit.action === 'split'
      ? members.map((name) => ({ ...finding, name }))
      : [{ ...finding, comment: edit.comment }];
  return { findings: replaced(schema.findings, [finding], after) };
}

const titleOf = ({ finding, attribute }: { finding: string; attribute: string | null }): string =>
  attribute === null ? finding : `${finding}: ${attribute}`;

/** A line for the list of versions. */
export function describeEdit(edit: SchemaEdit): string {
  if (edit.action === 'remove')
    return `Removed ${edit.targets.length > 3 ? `${edit.targets.length} findings and attributes` : edit.targets.map(titleOf).join('; ')}`;
  if (edit.action === 'mergeFindings') return `Merged ${edit.findings.join(' and ')}`;
  if (edit.action === 'mergeAttributes') return `Merged ${edit.finding}: ${edit.attributes.join(' and ')}`;
  return `${{ add: 'Added', split: 'Split', comment: 'Commented on' }[edit.action]} ${titleOf(edit)}`;
}
