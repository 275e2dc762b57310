import type { SpatialCategory } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CaseText } from '@/lib/domain/study/case-text';

type FineBenchItem = CaseText['finebench'][number];

const CHOICES = {
  density: ['solid', 'part-solid', 'ground-glass', 'calcified'],
  margin: ['smooth', 'lobulated', 'spiculated', 'ill-defined'],
  shape: ['round', 'oval', 'irregular'],
  side: ['right', 'left', 'bilateral'],
};

export function choice(
  timepoint: Timepoint,
  finding: string,
  attribute: keyof typeof CHOICES,
  question: string,
  answer: string,
): FineBenchItem {
  return {
    timepoint,
    finding,
    attribute,
    question,
    answer,
    answerType: 'choice',
    choices: CHOICES[attribute],
    unit: null,
  };
}

export function location(
  timepoint: Timepoint,
  finding: string,
  question: string,
  answer: string,
): FineBenchItem {
  return {
    timepoint,
    finding,
    attribute: 'location',
    question,
    answer,
    answerType: 'location',
    choices: [],
    unit: null,
  };
}

export function millimetres(
  timepoint: Timepoint,
  finding: string,
  question: string,
  sizeMm: number,
): FineBenchItem {
  return {
    timepoint,
    finding,
    attribute: 'size',
    question,
    answer: `${sizeMm} mm`,
    answerType: 'number',
    choices: [],
    unit: 'mm',
  };
}

export function spatial(
  timepoint: Timepoint,
  question: string,
  answer: string,
  categories: SpatialCategory[],
): CaseText['spatialvqa'][number] {
  return { timepoint, question, answer, categories };
}
