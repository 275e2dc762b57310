import { choiceText, type TumorForm, type TumorQuestion } from './question';

const FREE_FORMS = {
  numeric: 'Answer with one number, without a unit.',
  binary: 'Answer yes or no.',
  categorical: 'Answer with a short phrase.',
};

/** A question as a model is asked it, with the form that its answer is to take. */
export function askedText(asked: TumorQuestion, form: TumorForm): string {
  const withOptions = form === 'choice' ? choiceText(asked) : null;
  return withOptions
    ? `${withOptions}\nAnswer with the letter alone.`
    : `${asked.question}\n${FREE_FORMS[asked.answerType]}`;
}
