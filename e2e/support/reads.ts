import { expect, type Page } from '@playwright/test';
import { whenShown } from './panes';

export const saveStatus = (page: Page) => page.getByRole('status', { name: 'Saving' });
export const whenSaved = (page: Page) => expect(saveStatus(page)).toHaveText('All saved');
export const openStep = (page: Page, name: string) => page.getByRole('tab', { name }).click();

/** From the worklist. */
export async function startReading(page: Page) {
  await page.getByRole('link', { name: /^(Start|Continue) reading/ }).click();
  await whenShown(page);
}

/** Gives each 1-to-5 item of the open step the same rating, and answers its yes-or-no items No. */
export async function rateStep(page: Page, rating: number) {
  const groups = page.getByRole('tabpanel').getByRole('radiogroup');
  await expect(groups.first()).toBeVisible();
  for (const group of await groups.all()) {
    const choice = group.getByRole('radio', { name: new RegExp(`^(${rating} |No$)`) });
    if (await choice.count()) await choice.click();
  }
}

/** Answers whatever a physician's open case asks, without submitting it. */
export async function answerAll(page: Page, rating: number, status = 'All saved') {
  const step = page.getByRole('tabpanel');
  await openStep(page, 'Report');
  await rateStep(page, rating);
  await openStep(page, 'Events');
  await rateStep(page, rating);
  for (const accept of await step.getByRole('button', { name: 'Accept' }).all()) await accept.click();
  await openStep(page, 'Questions');
  await expect(step.getByRole('group').first()).toBeVisible();
  for (const button of await step.getByRole('button', { name: 'Not stated' }).all()) await button.click();
  for (const box of await step.getByRole('textbox', { name: 'Answer' }).all())
    await box.fill('On the right.');
  await expect(saveStatus(page)).toHaveText(status);
}

export async function submit(page: Page) {
  const read = page.url();
  await page.getByRole('button', { name: /^Submit/ }).click();
  await page.waitForURL(({ href }) => href !== read);
}
