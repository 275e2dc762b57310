export { StudyHome as default } from '@/components/studies/study-home';
