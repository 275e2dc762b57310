import fc from 'fast-check';

// A run must not pass or fail by chance. Another seed explores other cases.
fc.configureGlobal({ seed: Number(process.env.DELTAREAD_TEST_SEED ?? 1) });
