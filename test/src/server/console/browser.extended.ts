/** The service is slow to start, so the tests in browser/ share one, and keep apart by account. */
import assert from 'node:assert/strict';
import { useConsole } from './browser/shared.js';
import { gettingAroundTests } from './browser/getting-around.js';
import { grantTests } from './browser/grants.js';
import { noticeTests } from './browser/notices.js';
import { ticketTests } from './browser/ticket.js';
import { verdictTests } from './browser/verdict.js';

describe('the console, in Chromium', () => {
  const shared = useConsole();

  describe('on one ticket', () => ticketTests(shared));
  describe('telling the story', () => verdictTests(shared));
  describe('with its notices', () => noticeTests(shared));
  describe('with more days and deals', () => grantTests(shared));
  describe('getting around', () => gettingAroundTests(shared));

  describe('after all of that', () => {
    const { system, requested, complaints } = shared;
    it('has fetched nothing from elsewhere or against its policy', () => {
      assert.deepEqual([requested.filter((url) => !url.startsWith(system.service.apiUrl)), complaints], [[], []]);
    });
  });
});
