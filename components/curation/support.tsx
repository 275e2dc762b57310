import type { ReactNode } from 'react';

const SIDE_WORDS = /\b(left|right|bilateral(?:ly)?|both)\b/gi;

/** Sides are what a reader most needs to compare. */
export function WithSides({ text }: { text: string }): ReactNode {
  return text.split(SIDE_WORDS).map((part, place) =>
    place % 2 ? (
      <u key={place} className="decoration-warn decoration-2 underline-offset-2">
        {part}
      </u>
    ) : (
      part
    ),
  );
}

export function AnswerAndSupport(props: {
  answer: string | null;
  support: string | null;
  isGuessed: boolean;
  /** A program worked the answer out, and `support` is its reasoning. */
  isDerived?: boolean;
}): ReactNode {
  return (
    <dl className="grid gap-2">
      <div>
        <dt className="text-quiet text-xs">Answer</dt>
        <dd className="written font-semibold">
          {props.answer === null ? (
            <span className="text-quiet font-normal">None was imported</span>
          ) : (
            <WithSides text={props.answer} />
          )}
        </dd>
      </div>
      {props.support !== null && (
        <div>
          <dt className="text-quiet text-xs">
            {props.isGuessed
              ? 'Closest sentence of the report, found by rule'
              : props.isDerived
                ? 'How it was derived'
                : 'Supporting sentence'}
          </dt>
          <dd className="written border-edge border-l-2 pl-2">
            <WithSides text={props.support} />
          </dd>
        </div>
      )}
    </dl>
  );
}
