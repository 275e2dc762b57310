export { PatientsPage as default } from '@/components/patients/patients-page';

export const metadata = { title: 'Patients' };
