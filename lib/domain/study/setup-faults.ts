import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { PLANT_KIND_LABELS, reportSigns } from './planted';
import { kindsRead } from './protocol';
import type { Setup } from './templates';

/** Fields of a response that a rubric's key would collide with in the exports. */
const RESERVED_KEY = /^(comment|answer|curation|edited\w+|event\d+|addedEvent\d+)$/;

function rubricFaults(rubric: RubricItem[], earlier: RubricItem[]): string[] {
  return rubric.flatMap((item, place) => {
    const name = item.label.trim() ? `“${item.label}”` : `Rubric item ${place + 1}`;
    const before = rubric.slice(0, place);
    const isRepurposed = earlier.some(
      ({ key, scale, about }) => key === item.key && (scale !== item.scale || about !== item.about),
    );
    const faults = [
      !item.label.trim() && `${name} needs a name.`,
      item.scale === 'likert' &&
        item.anchors.some((anchor) => !anchor.trim()) &&
        `${name} needs all five anchors.`,
      item.scale === 'yesNo' && !item.question.trim() && `${name} needs a question.`,
      item.label.trim() !== '' &&
        before.some(({ label, about }) => about === item.about && label.trim() === item.label.trim()) &&
        `${name} is in the rubric twice.`,
      (RESERVED_KEY.test(item.key) || before.some(({ key }) => key === item.key)) &&
        `${name} has the key “${item.key}”, which is taken.`,
      isRepurposed && `${name} had another scale in an earlier version. Add it as a new item.`,
    ];
    return faults.filter((fault) => fault !== false);
  });
}

function plantingFaults({ protocol, design }: Setup): string[] {
  const kinds = kindsRead(protocol, design.role);
  if (!kinds.includes('report') && !kinds.includes('events')) {
    return ['Errors are planted in reports and events, and this protocol judges neither.'];
  }
  if (design.sources === 'models') {
    return [
      'Errors are planted in the benchmark’s own text, since a model’s may be wrong already. Show it too.',
    ];
  }
  if (design.plantKinds.length === 0) return ['Choose a kind of error to plant.'];
  return design.plantKinds
    .filter((kind) => (kind === 'size' ? kinds.includes('report') : !kinds.includes('events')))
    .filter((kind) => !protocol.rubric.some(({ key }) => Object.values(reportSigns(kind)).includes(key)))
    .map((kind) =>
      kind === 'omission'
        ? 'A reader could not report a planted omission: keep “Completeness” or “Severe omission” in the rubric.'
        : `A reader could not report a planted ${PLANT_KIND_LABELS[kind].toLowerCase()}: keep “Correctness” or “Severe hallucination” in the rubric.`,
    );
}

/** Why a set-up cannot be frozen, whatever the cases. `earlier` holds the rubrics of the study's versions. */
export function setupFaults(setup: Setup, earlier: RubricItem[]): string[] {
  const { protocol, design } = setup;
  const kinds = kindsRead(protocol, design.role);
  const faults = [
    kinds.length === 0 && 'Choose something for the readers to judge.',
    kinds.includes('report') &&
      !protocol.rubric.some(({ about }) => about === 'report') &&
      'Reports need at least one rubric item.',
    design.stratifyBy === 'label' && design.strataLabel === null && 'Choose the label to stratify by.',
    design.repeats > 0 && design.allocation === 'pool' && 'Repeats need cases that are dealt out beforehand.',
    design.repeats > 0 &&
      design.role === 'annotator' &&
      'Repeats are for physicians: annotators can search all their cases.',
  ];
  return [
    ...faults.filter((fault) => fault !== false),
    ...rubricFaults(protocol.rubric, earlier),
    ...(design.planted > 0 ? plantingFaults(setup) : []),
  ];
}
