export { StudyLayout as default } from '@/components/studies/study-layout';
