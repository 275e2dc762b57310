export const SENIORITIES = ['student', 'resident', 'fellow', 'attending', 'other'] as const;
export type Seniority = (typeof SENIORITIES)[number];

export const SENIORITY_LABELS: Record<Seniority, string> = {
  student: 'Student',
  resident: 'Resident',
  fellow: 'Fellow',
  attending: 'Attending or consultant',
  other: 'Not a physician',
};

/** What a paper reports of each reader. */
export interface Experience {
  specialty: string | null;
  seniority: Seniority | null;
  /** Of reading CT. */
  experienceYears: number | null;
}
