export { PatientsPage as default } from '@/components/patients/patients-page';
