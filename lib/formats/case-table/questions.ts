import type { FineBenchQuestion } from '@/lib/domain/benchmarks/finebench/question';
import type { SpatialCategory, SpatialQuestion } from '@/lib/domain/benchmarks/spatialvqa/question';
import { parseJson } from '../tables/json-table';
import { keyword, type Cells, type Field } from './columns';

const ANSWER_TYPES = {
  choice: ['categorical', 'category', 'multiple choice'],
  location: [],
  number: ['numeric', 'numerical'],
};

const CATEGORIES: Record<SpatialCategory, string[]> = {
  'Laterality & Bilateral Symmetry': ['laterality', 'laterality and bilateral symmetry'],
  'Longitudinal (Vertical) Position': ['longitudinal', 'vertical'],
  'Anterior-Posterior (Depth) Relations': ['anterior-posterior', 'depth'],
  'Medial-Lateral Orientation (Centricity)': ['medial-lateral', 'medial-lateral orientation', 'centricity'],
  'Adjacency & Containment': ['adjacency', 'adjacency and containment'],
  'Spatial Extent & Boundaries': ['extent', 'spatial extent', 'spatial extent and boundaries'],
};

/** A JSON list, or entries between bars, semicolons, line breaks or commas: the first of these that is there. */
function listIn(cells: Cells, field: Field): string[] {
  const written = cells.get(field);
  let entries: unknown = written.split(['|', ';', '\n'].find((mark) => written.includes(mark)) ?? ',');
  if (written.startsWith('[')) {
    try {
      entries = parseJson(written);
    } catch {
      throw cells.fault(field, 'the list in brackets is not valid JSON');
    }
  }
  return [...new Set((entries as unknown[]).map((entry) => String(entry).trim()).filter(Boolean))];
}

export const looksLikeFineBench = (cells: Cells): boolean =>
  (['answerType', 'attribute', 'choices', 'unit'] as const).some((field) => cells.get(field));

export function fineBenchQuestion(cells: Cells, question: string): FineBenchQuestion {
  const choices = listIn(cells, 'choices');
  const unit = cells.get('unit') || null;
  const implied = choices.length > 0 ? 'choice' : unit ? 'number' : null;
  const answerType = keyword(cells, 'answerType', ANSWER_TYPES) ?? implied;
  if (!answerType)
    throw cells.fault('answerType', 'a FineBench question needs one of choice, location or number');
  if (answerType === 'choice' && choices.length < 2) {
    throw cells.fault(
      'choices',
      'a choice question needs at least two choices, written as "solid | ground-glass"',
    );
  }
  return {
    question,
    finding: cells.get('finding') || null,
    attribute: cells.get('attribute') || null,
    answerType,
    choices: answerType === 'choice' ? choices : [],
    unit: answerType === 'number' ? unit : null,
  };
}

export function spatialQuestion(cells: Cells, question: string): SpatialQuestion {
  const categories = listIn(cells, 'categories').flatMap(
    (name) => keyword(cells, 'categories', CATEGORIES, name) ?? [],
  );
  return { question, categories: [...new Set(categories)] };
}
