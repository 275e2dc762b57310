export const CHANGE_TYPES = ['NEW', 'RESOLVED', 'INCREASED', 'DECREASED', 'STABLE'] as const;
export type ChangeType = (typeof CHANGE_TYPES)[number];

export interface ChangeEvent {
  type: ChangeType;
  text: string;
}

/** A report's two sections. In a difference report they are Difference Findings and Difference Impression. */
export interface Report {
  findings: string;
  impression: string;
}
