/** What an import did to a study. */
export const TOTAL_LABELS = {
  created: 'New cases',
  known: 'Cases already there',
  scansAdded: 'Scans added',
  scansCorrected: 'Scans corrected',
  scansFailed: 'Scans refused',
  reportsAdded: 'Reports added',
  itemsAdded: 'Items added',
  notesAdded: 'Clinical notes added',
  readsFlagged: 'Reads flagged',
};
export type Total = keyof typeof TOTAL_LABELS;

/** The number of new cases, and each other count that is not zero. */
export const totalLines = (totals: Record<Total, number>): [string, number][] =>
  (Object.keys(TOTAL_LABELS) as Total[])
    .filter((name) => name === 'created' || totals[name] > 0)
    .map((name) => [TOTAL_LABELS[name], totals[name]]);
