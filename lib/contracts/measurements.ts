import { endpoint, file } from './endpoint';
import { inStudy } from './studies';

export const measurementsApi = {
  /** A DICOM SR file for each read and measured scan, and a table of those files. */
  export: endpoint('GET', '/studies/{studyId}/measurements.zip', inStudy, file),
};
