/** The first three are named after the gate's verdicts. */
export const EXIT_CODES = { pass: 0, fail: 1, inconclusive: 2, error: 3 } as const;

export const EXIT_CODES_HELP = "Exit codes: 0 pass, 1 fail, 2 inconclusive, 3 bad input or a broken tool.";
