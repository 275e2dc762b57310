import { STATISTIC_LABELS } from '@/lib/domain/agreement/statistic';
import type { Cell, ResultTable } from '@/lib/domain/results/result-table';
import { writeCsv } from '../tables/write-csv';

/** A cell as a paper prints it: the figure, its interval, and the statistic's name if the column has several. */
function linesOf({ text, detail, statistic }: Cell): string[] {
  const small = [detail && `(${detail})`, statistic && STATISTIC_LABELS[statistic]].filter(Boolean).join(' ');
  return small ? [text, small] : [text];
}

export function tableCsv({ rowHeading, columns, rows, notes, warnings }: ResultTable): string {
  const remarks = [...warnings, ...notes].map((remark) => [remark, ...columns.map(() => '')]);
  const body = rows.map(({ label, cells }) => [label, ...cells.map((cell) => linesOf(cell).join(' '))]);
  return writeCsv([rowHeading, ...columns.map(({ label }) => label)], [...body, ...remarks]);
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After the end of a row, these two would be read as its options.
  '[': '{[}',
  '*': '{*}',
  '−': '$-$',
  '≤': '$\\leq$',
  '≥': '$\\geq$',
  '†': '\\dag{}',
  '‡': '\\ddag{}',
  '³': '\\textsuperscript{3}',
  α: '$\\alpha$',
  κ: '$\\kappa$',
  ρ: '$\\rho$',
  τ: '$\\tau$',
  Δ: '$\\Delta$',
};

export const latexText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/./gu, (character) => LATEX[character] ?? character.replace(/[{}$&#_%]/, '\\$&'));

/** A float for `\input`. It needs the packages booktabs and graphicx. */
export function tableLatex(
  { title, rowHeading, columns, rows, notes, warnings }: ResultTable,
  name: string,
): string {
  const stacked = (lines: string[]): string => {
    const [first, ...rest] = lines.map(latexText);
    if (rest.length === 0) return first;
    return `\\begin{tabular}[t]{@{}c@{}}${[first, ...rest.map((line) => `{\\scriptsize ${line}}`)].join(' \\\\ ')}\\end{tabular}`;
  };
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
  const remarks = [...warnings, ...notes].map(latexText).join(' ');
  return [
    '\\begin{table}[htbp]',
    '\\centering',
    `\\caption{${latexText(title)}}\\label{tab:${name}}`,
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `\\begin{tabular}{l${'c'.repeat(columns.length)}}`,
    '\\toprule',
    line([rowHeading, ...columns.map(({ label }) => label)].map(latexText)),
    '\\midrule',
    ...rows.map(({ label, cells }) =>
      line([latexText(label), ...cells.map((cell) => stacked(linesOf(cell)))]),
    ),
    '\\bottomrule',
    '\\end{tabular}}',
    ...(remarks ? [`\\par\\smallskip{\\footnotesize\\raggedright ${remarks}\\par}`] : []),
    '\\end{table}',
    '',
  ].join('\n');
}
