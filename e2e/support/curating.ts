import { expect, type Page } from '@playwright/test';

export const currentQuestion = (page: Page) =>
  page.getByRole('list', { name: 'Questions' }).locator('[aria-current]');

/** Presses a key on the question that has these words. */
export async function judge(page: Page, question: string, key: string) {
  await expect(currentQuestion(page).getByRole('heading')).toContainText(question);
  await page.keyboard.press(key);
}
