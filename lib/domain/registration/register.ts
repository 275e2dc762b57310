import { centreMm } from '@/lib/domain/imaging/grid';
import { subtract } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { translationRegistration, type Registration } from './registration';

export interface RegisterOptions {
  onProgress?(fraction: number): void;
}

export function register(baseline: Volume, followup: Volume, options: RegisterOptions = {}): Registration {
  options.onProgress?.(1);
  return translationRegistration(subtract(centreMm(followup.grid), centreMm(baseline.grid)), {
    score: 0,
    grade: 'poor',
    reason: 'Only the centres of the scans are aligned.',
  });
}
