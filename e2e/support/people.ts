import type { Page } from '@playwright/test';

export const PASSWORD = 'a password for tests';
export const emailOf = (name: string) => `${name.toLowerCase().replaceAll(/\W+/g, '.')}@example.org`;

/** Makes an account from an invitation, and waits for the page that follows. */
export async function join(page: Page, link: string, name: string) {
  await page.goto(link);
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Email').fill(emailOf(name));
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.waitForURL(({ pathname }) => pathname !== '/join');
  return page;
}

/** On a page that shows the sign-in form. */
export async function signIn(page: Page, name: string) {
  await page.getByLabel('Email').fill(emailOf(name));
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

export async function enterDemo(page: Page, url: string, role: 'Physician' | 'Annotator' | 'PI') {
  await page.goto(url);
  await page.getByRole('button', { name: new RegExp(`^${role}`) }).click();
  await page.waitForURL(/\/studies\//);
  return page;
}

export const openTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Study' }).getByRole('link', { name }).click();
