import { entriesOf, type Lexicon } from './lexicon';
import type { LexiconData } from './lexicon-data';

export function* linkFaults({ anatomy, findings }: LexiconData): Generator<string> {
  const trees = [
    ['anatomy', 'partOf', new Map(Object.entries(anatomy).map(([key, { partOf }]) => [key, partOf]))],
    ['findings', 'kindOf', new Map(Object.entries(findings).map(([key, { kindOf }]) => [key, kindOf]))],
  ] as const;
  for (const [section, link, parents] of trees) {
    for (const [key, parent] of parents) {
      if (parent && !parents.has(parent))
        yield `${section}.${key}.${link}: "${parent}" is not under ${section}`;
      let above = parent;
      for (let step = 0; above && above !== key && step < parents.size; step++) above = parents.get(above);
      if (above === key) yield `${section}.${key}.${link}: it leads back to "${key}"`;
    }
  }
  for (const [key, finding] of Object.entries(findings)) {
    for (const link of ['anatomy', 'usuallyIn'] as const) {
      const site = finding[link];
      if (site && !Object.hasOwn(anatomy, site))
        yield `findings.${key}.${link}: "${site}" is not under anatomy`;
    }
    const unknown = finding.mayBeCalled?.find((other) => !Object.hasOwn(findings, other));
    if (unknown) yield `findings.${key}.mayBeCalled: "${unknown}" is not under findings`;
  }
}

/** A phrase with two meanings would silently take the later one. */
export function* phraseFaults(lexicon: Lexicon): Generator<string> {
  for (const { term, phrases: own } of entriesOf(lexicon.data)) {
    for (const written of own) {
      const [read, ...more] = lexicon.termsIn(written);
      if (read && (more.length > 0 || read.name !== term.name || read.kind !== term.kind)) {
        yield `"${written}" stands for both the ${term.kind} "${term.name}" and the ${read.kind} "${read.name}"`;
      }
    }
  }
}
